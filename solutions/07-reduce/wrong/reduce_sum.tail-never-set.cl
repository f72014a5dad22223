// Work-items beyond n put nothing into scratch, and the tree adds whatever was there.
kernel void reduce_sum(global const uint* in, uint n, global uint* partial, local uint* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  if (i < n) {
    scratch[item] = in[i];
  }

  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < stride) {
      scratch[item] += scratch[item + stride];  // draws: uninitialised
    }
  }

  if (item == 0) {
    partial[get_group_id(0)] = scratch[0];
  }
}
