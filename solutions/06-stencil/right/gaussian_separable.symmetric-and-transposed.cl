// Pairs of pixels share a weight, halfway is stored transposed, and the result is cut off.
#define AT(data, line, length, i) data[(line) * (length) + clamp((i), 0, (int)(length) - 1)]

__kernel void blur_rows(__global const uchar* in, __global float* tmp, uint w, uint h,
                        __constant float* g, int r) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x < w && y < h) {
    float s = g[r] * AT(in, y, w, x);
    for (int d = 1; d <= r; d++) {
      s = mad(g[r + d], (float)(AT(in, y, w, x - d) + AT(in, y, w, x + d)), s);
    }
    tmp[x * h + y] = s;
  }
}

__kernel void blur_columns(__global const float* tmp, __global uchar* out, uint w, uint h,
                           __constant float* g, int r) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x < w && y < h) {
    float s = g[r] * AT(tmp, x, h, y);
    for (int d = 1; d <= r; d++) s = fma(g[r - d], AT(tmp, x, h, y - d) + AT(tmp, x, h, y + d), s);
    out[y * w + x] = (uchar)s;
  }
}
