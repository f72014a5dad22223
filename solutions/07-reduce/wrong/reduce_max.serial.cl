// The whole group loads scratch, and then one work-item searches all of it.
kernel void reduce_max(global const float* in, uint n, global float* partial,
                       local float* scratch) {
  const size_t i = get_global_id(0);
  scratch[get_local_id(0)] = i < n ? in[i] : -INFINITY;
  barrier(CLK_LOCAL_MEM_FENCE);

  if (get_local_id(0) != 0) {
    return;
  }
  float largest = -INFINITY;
  for (uint cell = 0; cell < get_local_size(0); ++cell) {  // draws: over-budget
    largest = fmax(largest, scratch[cell]);
  }
  partial[get_group_id(0)] = largest;
}
