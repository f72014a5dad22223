// A Gaussian blur in two launches. weights[radius + d] is the weight at distance d, for d from
// -radius to radius; radius is from 0 to 8. Coordinates beyond the border are clamped.
// Each launch covers the image with groups of 16 by 16, with dimension 0 along a row.

// First: sets each cell of halfway to the weighted sum of the pixels of in along its row.
kernel void blur_rows(global const uchar* in, global float* halfway, uint width, uint height,
                      constant float* weights, int radius) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }
  float sum = 0.0f;
  for (int dx = -radius; dx <= radius; ++dx) {
    const int column = clamp(x + dx, 0, (int)width - 1);
    sum += weights[radius + dx] * in[y * width + column];
  }
  // Not rounded: the second pass would add its own rounding error to this one's.
  halfway[y * width + x] = sum;
}

// Then: sets each pixel of out to the rounded weighted sum of halfway along its column.
kernel void blur_columns(global const float* halfway, global uchar* out, uint width, uint height,
                         constant float* weights, int radius) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }
  float sum = 0.0f;
  for (int dy = -radius; dy <= radius; ++dy) {
    const int row = clamp(y + dy, 0, (int)height - 1);
    sum += weights[radius + dy] * halfway[row * width + x];
  }
  out[y * width + x] = convert_uchar_sat_rte(sum);
}
