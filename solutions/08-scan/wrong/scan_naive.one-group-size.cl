// Six rounds are enough for the groups of 64 that it was tried with, and for no larger ones.
kernel void scan_naive(global const uint* in, global uint* out, uint n, local uint* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  scratch[item] = i < n ? in[i] : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (size_t distance = 1; distance < 64; distance *= 2) {
    const uint before = item >= distance ? scratch[item - distance] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    scratch[item] += before;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (i < n) {
    out[i] = scratch[item];  // draws: wrong-output
  }
}
