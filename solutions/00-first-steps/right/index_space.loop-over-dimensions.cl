// A loop over the dimensions that the launch has, with no use of the offset.
kernel void index_space(global uint* global_ids, global uint* group_ids, global uint* local_ids) {
  int cell = 0, whole = 0, group = 0, inner = 0;
  for (int d = get_work_dim() - 1; d >= 0; d--) {
    cell = cell * get_global_size(d) + get_group_id(d) * get_local_size(d) + get_local_id(d);
    whole = whole * 100 + get_global_id(d);
    group = group * 100 + get_group_id(d);
    inner = inner * 100 + get_local_id(d);
  }
  global_ids[cell] = whole;
  group_ids[cell] = group;
  local_ids[cell] = inner;
}
