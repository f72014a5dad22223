kernel void histogram(global const uchar* data, uint n, global uint* bins) {
  if (get_global_id(0) == 0) {
    for (uint k = 0; k < n; k++) {
      bins[data[k]]++;
    }
  }
}
