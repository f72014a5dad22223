// Keeps the order by letting one work-item join all the steps of its group.
uint2 then(uint2 first, uint2 second) {
  return (uint2)(second.x * first.x, second.x * first.y + second.y);
}

kernel void reduce_ordered(global const uint2* in, uint n, global uint2* partial,
                           local uint2* scratch) {
  if (get_local_id(0) == 0) {
    const size_t end = min(get_global_id(0) + get_local_size(0), (size_t)n);
    uint2 all = (uint2)(1, 0);
    for (size_t i = get_global_id(0); i < end; ++i) {  // draws: over-budget
      all = then(all, in[i]);
    }
    partial[get_group_id(0)] = all;
  }
}
