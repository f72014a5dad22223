// A round starts before the round before it has ended.
kernel void warm_up_tree(global const uint* in, uint n, global uint* counts, local uint* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  scratch[item] = i < n ? in[i] % 2 : 0;
  for (size_t stride = 1; stride < get_local_size(0); stride *= 2) {
    if (item % (2 * stride) == 0) {
      scratch[item] += scratch[item + stride];  // draws: race
    }
  }
  if (item == 0) {
    counts[get_group_id(0)] = scratch[0];
  }
}
