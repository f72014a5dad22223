// Avoids collisions by leaving all the bytes to work-item 0.
kernel void histogram(global const uchar* data, uint n, global uint* bins) {
  if (get_global_id(0) != 0) {
    return;
  }
  for (uint i = 0; i < n; ++i) {  // draws: over-budget
    bins[data[i]] += 1;
  }
}
