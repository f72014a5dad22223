// Each group has bins of its own, but one work-item counts all its bytes.
kernel void histogram_local(global const uchar* data, uint n, global uint* bins) {
  local uint tally[256];
  if (get_local_id(0) != 0) {
    return;
  }
  for (uint bin = 0; bin < 256; ++bin) {
    tally[bin] = 0;
  }
  const uint first = 16 * get_global_id(0);
  const uint end = min(first + 16 * (uint)get_local_size(0), n);
  for (uint i = first; i < end; ++i) {  // draws: over-budget
    tally[data[i]] += 1;
  }
  for (uint bin = 0; bin < 256; ++bin) {
    if (tally[bin] != 0) {
      atomic_add(&bins[bin], tally[bin]);
    }
  }
}
