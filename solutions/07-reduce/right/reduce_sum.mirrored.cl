// Folds scratch in place like a sheet of paper: the cells read and those written are disjoint.
// Cells beyond n are never set and never read.
kernel void reduce_sum(global const uint* in, uint n, global uint* partial, local uint* scratch) {
  const uint item = get_local_id(0);
  const uint first = get_global_id(0) - item;
  uint live = min((uint)get_local_size(0), n - first);
  if (item < live) {
    scratch[item] = in[first + item];
  }
  while (live > 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < live / 2) {
      scratch[item] += scratch[live - 1 - item];
    }
    live = (live + 1) / 2;
  }
  if (item == 0) {
    partial[get_group_id(0)] = *scratch;
  }
}
