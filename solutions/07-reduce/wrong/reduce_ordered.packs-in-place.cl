// Packs the results to the front of the same buffer, over cells that others have yet to read.
#define DO_NOTHING ((uint2)(1, 0))

uint2 then(uint2 first, uint2 second) {
  return (uint2)(second.x * first.x, second.x * first.y + second.y);
}

kernel void reduce_ordered(global const uint2* in, uint n, global uint2* partial,
                           local uint2* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  scratch[item] = i < n ? in[i] : DO_NOTHING;

  for (size_t count = get_local_size(0) / 2; count > 0; count /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < count) {
      scratch[item] = then(scratch[2 * item], scratch[2 * item + 1]);  // draws: race
    }
  }

  if (item == 0) {
    partial[get_group_id(0)] = scratch[0];
  }
}
