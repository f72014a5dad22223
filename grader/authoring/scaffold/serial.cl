// Right, but one work-item does it all.
kernel void new_exercise(global const uint* in, global uint* out, uint n) {
  if (get_global_id(0) == 0) {
    for (uint i = 0; i < n; ++i) {  // draws: over-budget
      out[i] = 2 * in[i] + 1;
    }
  }
}
