// Every work-item writes all the runs of its group, and all store the same values.
kernel void amplify(global const uint* values, global const uint* counts,
                    global const uint* offsets, global uint* out, uint n) {
  const uint first = get_group_id(0) * get_local_size(0);
  const uint end = min(first + (uint)get_local_size(0), n);
  for (uint i = first; i < end; ++i) {  // draws: over-budget
    for (uint copy = 0; copy < counts[i]; ++copy) {
      out[offsets[i] + copy] = values[i];
    }
  }
}
