// One work-item does the job of the whole launch.
kernel void warm_up_sweep(global const uint* in, global uint* out, uint n, local uint* scratch) {
  for (uint i = 0; i < n && get_global_id(0) == 0; ++i) {  // draws: over-budget
    uint sum = in[i];
    for (uint stride = 1; stride <= get_local_size(0) && (i + 1) % (2 * stride) == 0; stride *= 2) {
      sum += out[i - stride];
    }
    out[i] = sum;
  }
}
