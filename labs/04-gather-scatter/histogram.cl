// Counts in bins[v] how many of the n bytes of data have the value v. The 256 bins start at zero.
// There is one work-item for each byte, rounded up to whole work-groups.
kernel void histogram(global const uchar* data, uint n, global uint* bins) {
  // TODO
}
