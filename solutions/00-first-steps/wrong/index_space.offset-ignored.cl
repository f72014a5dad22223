// The cell is found from global ids that still hold the offset.
#define LABEL(id) (id(0) + 100 * id(1) + 10000 * id(2))

kernel void index_space(global uint* global_ids, global uint* group_ids, global uint* local_ids) {
  const size_t row = get_global_id(2) * get_global_size(1) + get_global_id(1);
  const size_t cell = row * get_global_size(0) + get_global_id(0);
  global_ids[cell] = LABEL(get_global_id);  // draws: out-of-bounds
  group_ids[cell] = LABEL(get_group_id);
  local_ids[cell] = LABEL(get_local_id);
}
