#define BACKGROUND ((uchar4)(0, 0, 0, 255))

// Sets out to the RGBA picture in, rotated anticlockwise about its centre by the angle that has
// this cosine and sine. Each pixel copies the pixel of in that its centre comes from, or is (0, 0,
// 0, 255) if there is none. The handout has the formulas.
// There is one work-item for each pixel, rounded up to whole work-groups of 16 by 16.
kernel void rotate_image(global const uchar4* in, global uchar4* out, uint width, uint height,
                         float cosine, float sine) {
  const uint x = get_global_id(0);
  const uint y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }

  // Turning the pixel's centre backwards finds its source, so every pixel gets exactly one.
  const float2 centre = 0.5f * (float2)(width, height);
  const float2 offset = (float2)(x, y) + 0.5f - centre;
  const float u = centre.x + cosine * offset.x - sine * offset.y;
  const float v = centre.y + sine * offset.x + cosine * offset.y;
  // A cast alone would pull everything between -1 and 0 into the picture.
  const int column = (int)floor(u);
  const int row = (int)floor(v);

  const bool inside = column >= 0 && column < (int)width && row >= 0 && row < (int)height;
  out[y * width + x] = inside ? in[row * width + column] : BACKGROUND;
}
