// Blurs a grey picture with a different radius for each pixel, using a summed-area table.
// in, table, radii and out all have height rows of width values. Launches are rounded up to whole
// work-groups.

// First launch, one work-item for each row: table becomes the inclusive scan of each row of in.
kernel void sum_rows(global const uchar* in, global uint* table, uint width, uint height) {
  // TODO
}

// Second launch, one work-item for each column: each column of table becomes its inclusive scan.
kernel void sum_columns(global uint* table, uint width, uint height) {
  // TODO
}

// Third launch, one work-item for each pixel in groups of 16 by 16: out is the mean, rounded to the
// nearest level, of the picture's pixels that lie at most the pixel's radius away in both x and y.
kernel void variable_blur(global const uint* table, global const uchar* radii, global uchar* out,
                          uint width, uint height) {
  // TODO
}
