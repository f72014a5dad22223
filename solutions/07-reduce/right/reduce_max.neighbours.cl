// Pairs neighbours, compares by hand, and pads with the lowest finite float.
void keep_larger(__local float* mine, __local const float* other) {
  if (*other > *mine) *mine = *other;
}

__kernel void reduce_max(__global const float* data, const uint length, __global float* result,
                         __local float* cache) {
  int gid = get_global_id(0), lid = get_local_id(0), size = get_local_size(0);
  cache[lid] = (gid < length) ? data[gid] : -FLT_MAX;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = 1; step < size; step *= 2) {
    if ((lid & (2 * step - 1)) == 0) keep_larger(cache + lid, cache + lid + step);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (!lid) result[get_group_id(0)] = cache[0];
}
