// Work-item 0 does everything while the others stand idle.
kernel void grid_stride(global const uint* in, global uint* out, uint n) {
  if (get_global_id(0) == 0) {
    for (uint i = 0; i < n; ++i) {  // draws: over-budget
      out[i] = in[i] * in[i];
    }
  }
}
