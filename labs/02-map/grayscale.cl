// Sets each pixel of out to 0.299 * red + 0.587 * green + 0.114 * blue of the same pixel of in,
// rounded. in has red, green, blue and alpha in its lanes; both have height rows of width pixels.
// There is one work-item for each pixel, rounded up to whole work-groups of 16 by 16.
kernel void grayscale(global const uchar4* in, global uchar* out, uint width, uint height) {
  // TODO
}
