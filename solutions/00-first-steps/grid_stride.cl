// Sets out[i] to in[i] * in[i] for each i below n. The product wraps around, as uint values do.
// The launch has at most four work-groups, however large n is.
kernel void grid_stride(global const uint* in, global uint* out, uint n) {
  // In each iteration the launch covers neighbouring cells, so a warp's accesses share sectors.
  const size_t stride = get_global_size(0);
  for (size_t i = get_global_id(0); i < n; i += stride) {
    const uint value = in[i];
    out[i] = value * value;
  }
}
