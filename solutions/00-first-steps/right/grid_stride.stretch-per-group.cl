// Each group takes a stretch and strides through it, reading every value twice.
kernel void grid_stride(global const uint* in, global uint* out, uint n) {
  int share = (n + get_num_groups(0) - 1) / get_num_groups(0);
  int begin = get_group_id(0) * share;
  int end = min(begin + share, (int)n);
  for (int i = begin + get_local_id(0); i < end; i += get_local_size(0)) out[i] = in[i] * in[i];
}
