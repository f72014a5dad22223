// A flat tile that is loaded by linear id, then summed along rows and along columns.
__kernel __attribute__((reqd_work_group_size(16, 16, 1)))
void box_blur_tiled(__global const uchar* in, __global uchar* out, uint w, uint h, int r) {
  __local int pixels[24 * 24];
  __local int row_sums[24 * 16];
  int lx = get_local_id(0), ly = get_local_id(1), side = 16 + 2 * r;
  int x = get_global_id(0), y = get_global_id(1);
  for (int i = ly * 16 + lx; i < side * side; i += 256) {
    int gx = min(max(x - lx - r + i % side, 0), (int)w - 1);
    int gy = min(max(y - ly - r + i / side, 0), (int)h - 1);
    pixels[i] = in[gy * w + gx];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int row = ly; row < side; row += 16) {
    int sum = 0;
    for (int k = 0; k <= 2 * r; k++) sum += pixels[row * side + lx + k];
    row_sums[row * 16 + lx] = sum;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (x < w && y < h) {
    int sum = 0;
    for (int k = 0; k <= 2 * r; k++) sum += row_sums[(ly + k) * 16 + lx];
    out[y * w + x] = sum / ((2 * r + 1) * (2 * r + 1));
  }
}
