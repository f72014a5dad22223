// Each work-item stores its global id, its group's id and its local id in its own cell of the three
// buffers. An id (x, y, z) is stored as x + 100 * y + 10000 * z.
// The launch has 1, 2 or 3 dimensions, and may have an offset. There is exactly one cell for each
// work-item: from cell 0, along dimension 0 first, then 1, then 2.
kernel void index_space(global uint* global_ids, global uint* group_ids, global uint* local_ids) {
  // TODO
}
