// Sets each pixel of out to the median of the 3 by 3 pixels around the same pixel of in.
// Coordinates beyond the border are clamped.
// The launch covers the image with groups of 16 by 16, with dimension 0 along a row.
kernel void median3x3(global const uchar* in, global uchar* out, uint width, uint height) {
  // TODO
}
