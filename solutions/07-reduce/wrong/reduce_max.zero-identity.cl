// Pads with 0, which beats every negative value.
kernel void reduce_max(global const float* in, uint n, global float* partial,
                       local float* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  scratch[item] = i < n ? in[i] : 0.0f;

  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < stride) {
      scratch[item] = fmax(scratch[item], scratch[item + stride]);
    }
  }

  if (item == 0) {
    partial[get_group_id(0)] = scratch[0];  // draws: wrong-output
  }
}
