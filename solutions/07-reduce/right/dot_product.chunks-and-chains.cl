// The longest chains that still share the work: a contiguous chunk for each work-item, with mad,
// and then one work-item along its group.
kernel void dot_product(global const float* a, global const float* b, uint n,
                        global float* partial, local float* scratch) {
  const uint chunk = (n + get_global_size(0) - 1) / get_global_size(0);
  const uint begin = get_global_id(0) * chunk;
  float sum = 0;
  for (uint i = begin; i < min(begin + chunk, n); i++) sum = mad(a[i], b[i], sum);
  scratch[get_local_id(0)] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) {
    for (uint i = 1; i < get_local_size(0); i++) sum += scratch[i];
    partial[get_group_id(0)] = sum;
  }
}
