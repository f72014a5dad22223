// Sets the colour of each pixel of out to the rounded weighted mean of the colours of in within
// radius of it along both axes, and copies its alpha. The neighbour at (dx, dy), whose colour lies
// at the distance c from the centre's in RGB space, has the weight
//   exp(-(dx^2 + dy^2) / (2 sigma_space^2) - c^2 / (2 sigma_colour^2)).
// radius is from 0 to 4. Coordinates beyond the border are clamped.
// The launch covers the image with groups of 16 by 16, with dimension 0 along a row.
kernel void bilateral(global const uchar4* in, global uchar4* out, uint width, uint height,
                      int radius, float sigma_space, float sigma_colour) {
  // TODO
}
