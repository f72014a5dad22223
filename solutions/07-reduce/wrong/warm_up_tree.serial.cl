// One work-item does the job of its group.
kernel void warm_up_tree(global const uint* in, uint n, global uint* counts, local uint* scratch) {
  if (get_local_id(0) != 0) {
    return;
  }
  const uint first = get_global_id(0);
  uint count = 0;
  for (uint i = first; i < min(n, first + (uint)get_local_size(0)); ++i) {  // draws: over-budget
    count += in[i] % 2;
  }
  counts[get_group_id(0)] = count;
}
