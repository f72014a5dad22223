// Every work-item joins all the steps of its group, and all store the same result.
kernel void reduce_ordered(global const uint2* in, uint n, global uint2* partial,
                           local uint2* scratch) {
  const uint first = get_group_id(0) * get_local_size(0);
  const uint end = min(first + (uint)get_local_size(0), n);
  uint2 joined = (uint2)(1, 0);
  for (uint i = first; i < end; ++i) {  // draws: over-budget
    const uint2 next = in[i];
    joined = (uint2)(next.x * joined.x, next.x * joined.y + next.y);
  }
  partial[get_group_id(0)] = joined;
}
