// One work-item does the job of the whole launch.
kernel void warm_up_halo(global const uint* in, global uint* out, uint n) {
  for (int i = 0; i < (int)n && get_global_id(0) == 0; ++i) {  // draws: over-budget
    uint sum = 0;
    for (int source = i - 2; source <= i + 2; ++source) {
      sum += in[clamp(source, 0, (int)n - 1)];
    }
    out[i] = sum;
  }
}
