// Right, but each value comes from global memory five times.
kernel void warm_up_halo(global const uint* in, global uint* out, uint n) {
  const int i = get_global_id(0);
  if (i < (int)n) {
    uint sum = 0;
    for (int source = i - 2; source <= i + 2; ++source) {
      sum += in[clamp(source, 0, (int)n - 1)];  // draws: over-budget
    }
    out[i] = sum;
  }
}
