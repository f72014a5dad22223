// get_global_linear_id would do the job, but came with OpenCL 2.0.
#define LABEL(id) (id(0) + 100 * id(1) + 10000 * id(2))

kernel void index_space(global uint* global_ids, global uint* group_ids, global uint* local_ids) {
  const size_t cell = get_global_linear_id();  // draws: build-error
  global_ids[cell] = LABEL(get_global_id);
  group_ids[cell] = LABEL(get_group_id);
  local_ids[cell] = LABEL(get_local_id);
}
