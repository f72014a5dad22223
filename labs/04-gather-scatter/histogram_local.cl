// Counts in bins[v] how many of the n bytes of data have the value v, with few global atomics.
// The 256 bins start at zero. There is one work-item for every 16 bytes, rounded up to whole
// work-groups of 2 to 256 work-items.
kernel void histogram_local(global const uchar* data, uint n, global uint* bins) {
  // TODO
}
