// The mean is a float that is cut off, not rounded: many pixels are one level too dark.
__kernel void box_blur(__global const uchar* restrict src, __global uchar* restrict dst,
                       const uint w, const uint h, const int r) {
  int2 p = (int2)(get_global_id(0), get_global_id(1));
  int2 last = (int2)(w - 1, h - 1);
  if (any(p > last)) return;
  float total = 0, taps = 0;
  for (int i = -r; i <= r; i++)
    for (int j = -r; j <= r; j++) {
      int2 q = clamp(p + (int2)(i, j), (int2)(0), last);
      total += src[q.y * w + q.x];
      taps++;
    }
  dst[p.y * w + p.x] = (uchar)(total / taps);
}
