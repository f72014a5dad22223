// Fetches the source pixel before it asks whether there is one.
#define BACKGROUND ((uchar4)(0, 0, 0, 255))

kernel void rotate_image(global const uchar4* in, global uchar4* out, uint width, uint height,
                         float cosine, float sine) {
  const uint x = get_global_id(0);
  const uint y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }

  const float2 centre = 0.5f * (float2)(width, height);
  const float2 offset = (float2)(x, y) + 0.5f - centre;
  const float u = centre.x + cosine * offset.x - sine * offset.y;
  const float v = centre.y + sine * offset.x + cosine * offset.y;
  const int column = (int)floor(u);
  const int row = (int)floor(v);

  const uchar4 source = in[row * (int)width + column];  // draws: out-of-bounds
  const bool inside = column >= 0 && column < (int)width && row >= 0 && row < (int)height;
  out[y * width + x] = inside ? source : BACKGROUND;
}
