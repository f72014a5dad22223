// Each access is made once, but a warp still walks down columns.
kernel void hunt_slow(global const float* base, global const float* top, global float* out,
                      uint width, uint height) {
  const uint y = get_group_id(1) * get_local_size(1) + get_local_id(0);
  const uint x = get_group_id(0) * get_local_size(0) + get_local_id(1);
  if (x >= width || y >= height) {
    return;
  }

  const uint pixel = y * width + x;
  const float below = base[pixel];
  const float above = top[pixel];
  const float darker = 2.0f * below * above;
  const float lighter = 1.0f - 2.0f * (1.0f - below) * (1.0f - above);
  out[pixel] = below < 0.5f ? darker : lighter;  // draws: over-budget
}
