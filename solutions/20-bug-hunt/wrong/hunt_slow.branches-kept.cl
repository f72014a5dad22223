// Coalesced, but a warp still goes to top and out once for each branch.
kernel void hunt_slow(global const float* base, global const float* top, global float* out,
                      uint width, uint height) {
  const uint x = get_global_id(0);
  const uint y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }

  const uint pixel = y * width + x;
  const float below = base[pixel];
  if (below < 0.5f) {
    out[pixel] = 2.0f * below * top[pixel];  // draws: over-budget
  } else {
    out[pixel] = 1.0f - 2.0f * (1.0f - below) * (1.0f - top[pixel]);
  }
}
