// Sets out[i] to the number of bits of in[i] that are 1, for each i below n, without popcount.
// There is one work-item for each i, rounded up to whole work-groups.
kernel void bitcount(global const uint* in, global uint* out, uint n) {
  // TODO
}
