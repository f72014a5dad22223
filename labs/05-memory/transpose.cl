// in has height rows of width values. Writes its transpose to out, which has width rows of height
// values.
// The launch covers in with groups of 16 by 16, with dimension 0 along a row.
kernel void transpose(global const float* in, global float* out, uint width, uint height) {
  // TODO
}
