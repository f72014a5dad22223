// The stride is one group, not the launch, so the groups repeat each other's work.
kernel void grid_stride(global const uint* in, global uint* out, uint n) {
  for (size_t i = get_global_id(0); i < n; i += get_local_size(0)) {
    out[i] = in[i] * in[i];  // draws: over-budget
  }
}
