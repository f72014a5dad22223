// Sets out[i] to in[i] * in[i] for each i below n. The product wraps around, as uint values do.
// The launch has at most four work-groups, however large n is.
kernel void grid_stride(global const uint* in, global uint* out, uint n) {
  // TODO
}
