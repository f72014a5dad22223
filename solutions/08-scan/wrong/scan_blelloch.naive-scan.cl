// The naive scan on a shifted block: right and quick in steps, but O(n log n) in work.
kernel void scan_blelloch(global const uint* in, global uint* out, uint n, local uint* scratch) {
  const size_t item = get_local_id(0);
  const size_t size = get_local_size(0);
  const size_t block = 2 * size;
  const size_t start = get_group_id(0) * block;
  for (size_t cell = item; cell < block; cell += size) {
    scratch[cell] = cell > 0 && start + cell < n ? in[start + cell - 1] : 0;
  }

  local uint* current = scratch;
  local uint* next = scratch + block;
  for (size_t distance = 1; distance < block; distance *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t cell = item; cell < block; cell += size) {
      if (cell >= distance) {
        next[cell] = current[cell] + current[cell - distance];  // draws: over-budget
      } else {
        next[cell] = current[cell];
      }
    }
    local uint* const written = next;
    next = current;
    current = written;
  }

  for (size_t cell = item; cell < block; cell += size) {
    if (start + cell < n) {
      out[start + cell] = current[cell];
    }
  }
}
