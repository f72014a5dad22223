// Brent and Kung's inclusive tree in a helper function; each value is taken off again at the end.
void add_level(local uint* cells, int count, int stride, int first) {
  const int target = first + 2 * stride * (int)get_local_id(0);
  if (target < count) {
    cells[target] += cells[target - stride];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void scan_blelloch(global const uint* in, global uint* out, uint n, local uint* cells) {
  const int count = 2 * get_local_size(0);
  const size_t i = 2 * get_global_id(0);
  const uint2 own = (uint2)(i < n ? in[i] : 0, i + 1 < n ? in[i + 1] : 0);
  vstore2(own, get_local_id(0), cells);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int stride = 1; stride < count; stride *= 2) {
    add_level(cells, count, stride, 2 * stride - 1);
  }
  for (int stride = count / 4; stride > 0; stride /= 2) {
    add_level(cells, count, stride, 3 * stride - 1);
  }
  const uint2 before = vload2(get_local_id(0), cells) - own;
  if (i < n) out[i] = before.x;
  if (i + 1 < n) out[i + 1] = before.y;
}
