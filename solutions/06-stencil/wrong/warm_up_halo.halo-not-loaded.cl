// Each work-item loads only its own value, so the halo is never set.
kernel void warm_up_halo(global const uint* in, global uint* out, uint n) {
  local uint tile[256 + 4];
  const int i = get_global_id(0);
  const int item = get_local_id(0);
  tile[item + 2] = in[min(i, (int)n - 1)];
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i < (int)n) {
    uint sum = 0;
    for (int cell = item; cell <= item + 4; ++cell) {
      sum += tile[cell];  // draws: uninitialised
    }
    out[i] = sum;
  }
}
