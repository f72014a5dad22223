uint label(uint x, uint y, uint z) { return x + 100 * y + 10000 * z; }

// Each work-item stores its global id, its group's id and its local id in its own cell of the three
// buffers. An id (x, y, z) is stored as x + 100 * y + 10000 * z.
// The launch has 1, 2 or 3 dimensions, and may have an offset. There is exactly one cell for each
// work-item: from cell 0, along dimension 0 first, then 1, then 2.
kernel void index_space(global uint* global_ids, global uint* group_ids, global uint* local_ids) {
  // In a dimension that the launch lacks, ids and offsets are 0 and sizes are 1.
  const size_t column = get_global_id(0) - get_global_offset(0);
  const size_t row = get_global_id(1) - get_global_offset(1);
  const size_t layer = get_global_id(2) - get_global_offset(2);
  const size_t cell = (layer * get_global_size(1) + row) * get_global_size(0) + column;

  global_ids[cell] = label(get_global_id(0), get_global_id(1), get_global_id(2));
  group_ids[cell] = label(get_group_id(0), get_group_id(1), get_group_id(2));
  local_ids[cell] = label(get_local_id(0), get_local_id(1), get_local_id(2));
}
