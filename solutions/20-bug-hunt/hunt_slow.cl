// Blends the picture top into the picture base, with one formula where base is dark and another
// where it is light. Levels are from 0 to 1, and the pictures are stored row by row.
// The launch covers the pictures with groups of 16 by 16, dimension 0 along a row.
kernel void hunt_slow(global const float* base, global const float* top, global float* out,
                      uint width, uint height) {
  // Neighbours in a warp differ in dimension 0, so that must run along a row.
  const uint x = get_global_id(0);
  const uint y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }

  // Most warps have dark and light pixels, and would run both sides of an if. So each access
  // stands outside the choice, and is one request.
  const uint pixel = y * width + x;
  const float below = base[pixel];
  const float above = top[pixel];
  const float darker = 2.0f * below * above;
  const float lighter = 1.0f - 2.0f * (1.0f - below) * (1.0f - above);
  out[pixel] = below < 0.5f ? darker : lighter;
}
