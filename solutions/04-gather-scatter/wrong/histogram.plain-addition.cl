// Adds with a plain +=, so two work-items with equal bytes can lose a count.
kernel void histogram(global const uchar* data, uint n, global uint* bins) {
  const size_t i = get_global_id(0);
  if (i < n) {
    bins[data[i]] += 1;  // draws: race
  }
}
