// Work-item 0 of the launch works out the sums of all the groups.
kernel void reduce_sum(global const uint* in, uint n, global uint* partial, local uint* scratch) {
  if (get_global_id(0) != 0) {
    return;
  }
  const uint size = get_local_size(0);
  for (uint group = 0; group < get_num_groups(0); ++group) {  // draws: over-budget
    uint sum = 0;
    for (uint i = group * size; i < min((group + 1) * size, n); ++i) {
      sum += in[i];
    }
    partial[group] = sum;
  }
}
