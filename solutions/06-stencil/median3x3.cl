uchar lowest(uchar3 values) { return min(min(values.x, values.y), values.z); }

uchar highest(uchar3 values) { return max(max(values.x, values.y), values.z); }

uchar middle(uchar3 values) {
  return clamp(values.z, min(values.x, values.y), max(values.x, values.y));
}

uchar3 three_around(global const uchar* row, int x, int last_x) {
  return (uchar3)(row[max(x - 1, 0)], row[x], row[min(x + 1, last_x)]);
}

// Sets each pixel of out to the median of the 3 by 3 pixels around the same pixel of in.
// Coordinates beyond the border are clamped.
// The launch covers the image with groups of 16 by 16, with dimension 0 along a row.
kernel void median3x3(global const uchar* in, global uchar* out, uint width, uint height) {
  // Signed, so that the pixel before 0 is -1.
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }
  const int last_x = width - 1;
  const int last_y = height - 1;
  const uchar3 above = three_around(in + max(y - 1, 0) * width, x, last_x);
  const uchar3 level = three_around(in + y * width, x, last_x);
  const uchar3 below = three_around(in + min(y + 1, last_y) * width, x, last_x);

  // Only three of the nine can be the median, so no full sort is needed, and no branch.
  const uchar low = highest((uchar3)(lowest(above), lowest(level), lowest(below)));
  const uchar centre = middle((uchar3)(middle(above), middle(level), middle(below)));
  const uchar high = lowest((uchar3)(highest(above), highest(level), highest(below)));
  out[y * width + x] = middle((uchar3)(low, centre, high));
}
