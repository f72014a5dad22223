// A Gaussian blur in two launches. weights[radius + d] is the weight at distance d, for d from
// -radius to radius; radius is from 0 to 8. Coordinates beyond the border are clamped.
// Each launch covers the image with groups of 16 by 16, with dimension 0 along a row.

// First: sets each cell of halfway to the weighted sum of the pixels of in along its row.
kernel void blur_rows(global const uchar* in, global float* halfway, uint width, uint height,
                      constant float* weights, int radius) {
  // TODO
}

// Then: sets each pixel of out to the rounded weighted sum of halfway along its column.
kernel void blur_columns(global const float* halfway, global uchar* out, uint width, uint height,
                         constant float* weights, int radius) {
  // TODO
}
