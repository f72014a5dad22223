// The group is worked out from the global id, which is right only with no offset.
#define PLACE(d) (get_global_id(d) - get_global_offset(d))
#define GROUP(d) (get_global_id(d) / get_local_size(d))
#define LABEL(id) (id(0) + 100 * id(1) + 10000 * id(2))

kernel void index_space(global uint* global_ids, global uint* group_ids, global uint* local_ids) {
  const size_t cell = (PLACE(2) * get_global_size(1) + PLACE(1)) * get_global_size(0) + PLACE(0);
  global_ids[cell] = LABEL(get_global_id);
  group_ids[cell] = LABEL(GROUP);  // draws: wrong-output
  local_ids[cell] = LABEL(get_local_id);
}
