// Avoids atomics by leaving all the bytes to one work-item.
kernel void histogram_local(global const uchar* data, uint n, global uint* bins) {
  if (get_global_id(0) == 0) {
    for (uint i = 0; i < n; ++i) {  // draws: over-budget
      bins[data[i]] += 1;
    }
  }
}
