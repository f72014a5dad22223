// Every work-item takes part in every round, and all end with the maximum. The padding repeats
// the last value, which cannot change a maximum.
kernel void reduce_max(global const float* in, uint n, global float* partial,
                       local float* scratch) {
  const int lid = get_local_id(0);
  float best = in[min((uint)get_global_id(0), n - 1)];
  for (int bit = 1; bit < get_local_size(0); bit <<= 1) {
    scratch[lid] = best;
    barrier(CLK_LOCAL_MEM_FENCE);
    best = max(best, scratch[lid ^ bit]);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (lid == get_local_size(0) - 1) {
    partial[get_group_id(0)] = best;
  }
}
