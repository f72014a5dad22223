// Blackens its own pixel and sends the input forwards, so that pixels of out get several writers.
kernel void rotate_image(global const uchar4* in, global uchar4* out, uint width, uint height,
                         float cosine, float sine) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }
  out[y * width + x] = (uchar4)(0, 0, 0, 255);
  const float dx = x + 0.5f - 0.5f * width;
  const float dy = y + 0.5f - 0.5f * height;
  const int column = (int)floor(0.5f * width + cosine * dx + sine * dy);
  const int row = (int)floor(0.5f * height - sine * dx + cosine * dy);
  if (column >= 0 && column < width && row >= 0 && row < height) {
    out[row * width + column] = in[y * width + x];  // draws: race
  }
}
