// Each work-item takes its own chunk, as a CPU thread would.
kernel void grid_stride(global const uint* in, global uint* out, uint n) {
  const uint share = (n + get_global_size(0) - 1) / get_global_size(0);
  const uint begin = get_global_id(0) * share;
  const uint end = min(begin + share, n);
  for (uint i = begin; i < end; ++i) {
    out[i] = in[i] * in[i];  // draws: over-budget
  }
}
