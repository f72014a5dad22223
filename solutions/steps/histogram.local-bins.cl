#define BINS 256

// The histogram exercise with bins of the group's own, which it adds to the global ones at the end.
kernel void histogram(global const uchar* data, uint n, global uint* bins) {
  local uint own_bins[BINS];
  for (size_t bin = get_local_id(0); bin < BINS; bin += get_local_size(0)) {
    own_bins[bin] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_global_id(0) < n) {
    atomic_inc(&own_bins[data[get_global_id(0)]]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (size_t bin = get_local_id(0); bin < BINS; bin += get_local_size(0)) {
    if (own_bins[bin] != 0) {
      atomic_add(&bins[bin], own_bins[bin]);
    }
  }
}
