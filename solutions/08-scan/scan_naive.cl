// Inclusive scan within each group: out[i] is the sum of in from the group's first value up to and
// including i, for each i below n. Sums wrap around.
// There is one work-item for each value, rounded up to whole work-groups. The group size is a power
// of two, and scratch has two cells for each work-item.
kernel void scan_naive(global const uint* in, global uint* out, uint n, local uint* scratch) {
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  const size_t size = get_local_size(0);
  // Each round reads one half of scratch and writes the other, so one barrier a round is enough.
  local uint* current = scratch;
  local uint* next = scratch + size;
  current[item] = i < n ? in[i] : 0;

  for (size_t distance = 1; distance < size; distance *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    next[item] = current[item] + (item >= distance ? current[item - distance] : 0);
    local uint* const written = next;
    next = current;
    current = written;
  }

  if (i < n) {
    out[i] = current[item];
  }
}
