// One work-item adds up everything while the rest of its group stands idle.
kernel void reduce_sum(global const uint* in, uint n, global uint* partial, local uint* scratch) {
  if (get_local_id(0) == 0) {
    const size_t end = min(get_global_id(0) + get_local_size(0), (size_t)n);
    uint sum = 0;
    for (size_t i = get_global_id(0); i < end; ++i) {  // draws: over-budget
      sum += in[i];
    }
    partial[get_group_id(0)] = sum;
  }
}
