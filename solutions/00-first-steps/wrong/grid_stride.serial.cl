// The loop starts at 0 and steps by 1, so every work-item squares every value.
kernel void grid_stride(global const uint* in, global uint* out, uint n) {
  for (uint i = 0; i < n; ++i) {  // draws: over-budget
    const uint value = in[i];
    out[i] = value * value;
  }
}
