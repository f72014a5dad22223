#define DO_NOTHING ((uint2)(1, 0))

uint2 then(uint2 first, uint2 second) {
  return (uint2)(second.x * first.x, second.x * first.y + second.y);
}

// A step (x, y) turns a number v into x * v + y, which wraps around. Group g writes to partial[g]
// the one step that does the same as all of its steps, taken in order.
// There is one work-item for each of the n steps, rounded up to whole work-groups. The group size
// is a power of two, and scratch has two cells for each work-item. The host launches again on the
// partial results until one is left.
kernel void reduce_ordered(global const uint2* in, uint n, global uint2* partial,
                           local uint2* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  scratch[item] = i < n ? in[i] : DO_NOTHING;

  // Each run of steps is kept in its first cell, and joins the run just after it.
  for (size_t run = 1; run < get_local_size(0); run *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    const size_t first = 2 * run * item;
    if (first < get_local_size(0)) {
      scratch[first] = then(scratch[first], scratch[first + run]);
    }
  }

  // Work-item 0 made the last join itself, so it needs no barrier to see it.
  if (item == 0) {
    partial[get_group_id(0)] = scratch[0];
  }
}
