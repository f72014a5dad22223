#define BIN_COUNT 256

// Counts in bins[v] how many of the n bytes of data have the value v, with few global atomics.
// The 256 bins start at zero. There is one work-item for every 16 bytes, rounded up to whole
// work-groups of 2 to 256 work-items.
kernel void histogram_local(global const uchar* data, uint n, global uint* bins) {
  local uint group_bins[BIN_COUNT];
  const uint local_id = get_local_id(0);
  const uint group_size = get_local_size(0);

  // A group may have fewer work-items than there are bins.
  for (uint bin = local_id; bin < BIN_COUNT; bin += group_size) {
    group_bins[bin] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // Striding by the whole launch keeps neighbouring work-items on neighbouring bytes.
  for (size_t i = get_global_id(0); i < n; i += get_global_size(0)) {
    atomic_inc(&group_bins[data[i]]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint bin = local_id; bin < BIN_COUNT; bin += group_size) {
    const uint count = group_bins[bin];
    if (count != 0) {
      atomic_add(&bins[bin], count);
    }
  }
}
