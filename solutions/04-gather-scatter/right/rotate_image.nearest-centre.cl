// Puts pixel centres on whole numbers, folds the centre into one shift, and rounds to nearest.
__kernel void rotate_image(__global const uchar4* src, __global uchar4* dst, uint w, uint h,
                           float c, float s) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x < w && y < h) {
    float cx = (w - 1) / 2.0f, cy = (h - 1) / 2.0f;
    float shift_x = cx - c * cx + s * cy, shift_y = cy - s * cx - c * cy;
    int sx = convert_int_rte(mad(c, (float)x, mad(-s, (float)y, shift_x)));
    int sy = convert_int_rte(fma(s, (float)x, fma(c, (float)y, shift_y)));
    dst[y * w + x] = (uchar4)(0, 0, 0, 255);
    if ((uint)sx < w && (uint)sy < h) dst[y * w + x] = src[sy * w + sx];
  }
}
