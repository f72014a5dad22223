// Each work-item does one value, as if there were enough of them.
kernel void grid_stride(global const uint* in, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    out[i] = in[i] * in[i];  // draws: unwritten-output
  }
}
