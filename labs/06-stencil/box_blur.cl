// Sets each pixel of out to the rounded mean of the pixels of in that lie within radius of it
// along both axes. radius is from 0 to 7. Coordinates beyond the border are clamped.
// The launch covers the image with groups of 16 by 16, with dimension 0 along a row.
kernel void box_blur(global const uchar* in, global uchar* out, uint width, uint height,
                     int radius) {
  // TODO
}
