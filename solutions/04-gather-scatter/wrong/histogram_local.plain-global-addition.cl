// Sends the totals with a plain +=. Each bin has one writer in a group, but there are many groups.
#define BIN_COUNT 256

kernel void histogram_local(global const uchar* data, uint n, global uint* bins) {
  local uint group_bins[BIN_COUNT];
  const uint local_id = get_local_id(0);
  const uint group_size = get_local_size(0);

  for (uint bin = local_id; bin < BIN_COUNT; bin += group_size) {
    group_bins[bin] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (size_t i = get_global_id(0); i < n; i += get_global_size(0)) {
    atomic_inc(&group_bins[data[i]]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (uint bin = local_id; bin < BIN_COUNT; bin += group_size) {
    const uint count = group_bins[bin];
    if (count != 0) {
      bins[bin] += count;  // draws: race
    }
  }
}
