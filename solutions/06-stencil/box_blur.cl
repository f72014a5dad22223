// Sets each pixel of out to the rounded mean of the pixels of in that lie within radius of it
// along both axes. radius is from 0 to 7. Coordinates beyond the border are clamped.
// The launch covers the image with groups of 16 by 16, with dimension 0 along a row.
kernel void box_blur(global const uchar* in, global uchar* out, uint width, uint height,
                     int radius) {
  // Signed, so that the pixel before 0 is -1.
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }

  uint sum = 0;
  for (int dy = -radius; dy <= radius; ++dy) {
    const int row = clamp(y + dy, 0, (int)height - 1);
    for (int dx = -radius; dx <= radius; ++dx) {
      const int column = clamp(x + dx, 0, (int)width - 1);
      sum += in[row * width + column];
    }
  }
  // Adding half the divisor turns a division that truncates into one that rounds.
  const uint count = (2 * radius + 1) * (2 * radius + 1);
  out[y * width + x] = (sum + count / 2) / count;
}
