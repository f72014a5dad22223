// Folds the upper half onto the lower, which changes the order of the steps.
#define DO_NOTHING ((uint2)(1, 0))

uint2 then(uint2 first, uint2 second) {
  return (uint2)(second.x * first.x, second.x * first.y + second.y);
}

kernel void reduce_ordered(global const uint2* in, uint n, global uint2* partial,
                           local uint2* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  scratch[item] = i < n ? in[i] : DO_NOTHING;

  for (size_t run = get_local_size(0) / 2; run > 0; run /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < run) {
      scratch[item] = then(scratch[item], scratch[item + run]);
    }
  }

  if (item == 0) {
    partial[get_group_id(0)] = scratch[0];  // draws: wrong-output
  }
}
