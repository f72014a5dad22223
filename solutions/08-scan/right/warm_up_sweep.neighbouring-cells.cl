// Each work-item loads and stores two neighbouring cells, and the barrier ends a level.
kernel void warm_up_sweep(global const uint* in, global uint* out, uint n, local uint* scratch) {
  const uint i = 2 * get_global_id(0);
  const uint cell = 2 * get_local_id(0);
  scratch[cell] = i < n ? in[i] : 0;
  scratch[cell + 1] = i + 1 < n ? in[i + 1] : 0;
  for (uint stride = 1; stride <= get_local_size(0); stride *= 2) {
    if ((cell + 2) % (2 * stride) == 0) {
      scratch[cell + 1] += scratch[cell + 1 - stride];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (i < n) {
    out[i] = scratch[cell];
  }
  if (i + 1 < n) {
    out[i + 1] = scratch[cell + 1];
  }
}
