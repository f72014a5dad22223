// Pads with (0, 0), a step that turns every number into 0.
#define DO_NOTHING ((uint2)(0, 0))

uint2 then(uint2 first, uint2 second) {
  return (uint2)(second.x * first.x, second.x * first.y + second.y);
}

kernel void reduce_ordered(global const uint2* in, uint n, global uint2* partial,
                           local uint2* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  scratch[item] = i < n ? in[i] : DO_NOTHING;

  for (size_t run = 1; run < get_local_size(0); run *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    const size_t first = 2 * run * item;
    if (first < get_local_size(0)) {
      scratch[first] = then(scratch[first], scratch[first + run]);
    }
  }

  if (item == 0) {
    partial[get_group_id(0)] = scratch[0];  // draws: wrong-output
  }
}
