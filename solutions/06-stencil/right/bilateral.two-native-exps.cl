// Colours from 0 to 1, two native_exp calls, and a result that is cut off, not rounded.
float bell(float d, float sigma) { return native_exp(-d * d / (2 * sigma * sigma)); }

float4 fetch(__global const uchar4* image, int x, int y, int w, int h) {
  return convert_float4(image[clamp(y, 0, h - 1) * w + clamp(x, 0, w - 1)]) / 255.0f;
}

__kernel void bilateral(__global const uchar4* in, __global uchar4* out, uint w, uint h, int r,
                        float ss, float sc) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x >= w || y >= h) return;
  float4 c = fetch(in, x, y, w, h), sum = 0;
  for (int i = -r; i <= r; i++)
    for (int j = -r; j <= r; j++) {
      float4 p = fetch(in, x + i, y + j, w, h);
      float k = bell(length((float2)(i, j)), ss) * bell(distance(p.xyz, c.xyz), sc / 255.0f);
      sum += k * (float4)(p.xyz, 1.0f);
    }
  uchar4 result = convert_uchar4_sat(255.0f * sum / sum.w);
  result.w = in[y * w + x].w;
  out[y * w + x] = result;
}
