// One work-item gathers all the pixels of the picture.
kernel void rotate_image(global const uchar4* in, global uchar4* out, uint width, uint height,
                         float cosine, float sine) {
  if (get_global_id(0) != 0 || get_global_id(1) != 0) {
    return;
  }
  for (uint y = 0; y < height; ++y) {  // draws: over-budget
    for (uint x = 0; x < width; ++x) {
      const float dx = x + 0.5f - width / 2.0f;
      const float dy = y + 0.5f - height / 2.0f;
      const int u = (int)floor(width / 2.0f + cosine * dx - sine * dy);
      const int v = (int)floor(height / 2.0f + sine * dx + cosine * dy);
      const bool inside = u >= 0 && u < (int)width && v >= 0 && v < (int)height;
      out[y * width + x] = inside ? in[v * width + u] : (uchar4)(0, 0, 0, 255);
    }
  }
}
