// The busy work-items are side by side, but their cells are not, and collide in the banks.
kernel void reduce_sum(global const uint* in, uint n, global uint* partial, local uint* scratch) {
  const size_t i = get_global_id(0);
  const uint item = get_local_id(0);
  scratch[item] = i < n ? in[i] : 0;

  for (uint stride = 1; stride < get_local_size(0); stride *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    const uint index = 2 * stride * item;
    if (index < get_local_size(0)) {
      scratch[index] += scratch[index + stride];  // draws: over-budget
    }
  }

  if (item == 0) {
    partial[get_group_id(0)] = scratch[0];
  }
}
