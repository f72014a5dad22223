// One work-item does it all.
kernel void hunt_slow(global const float* base, global const float* top, global float* out,
                      uint width, uint height) {
  if (get_global_id(0) != 0 || get_global_id(1) != 0) {
    return;
  }
  for (uint pixel = 0; pixel < width * height; ++pixel) {  // draws: over-budget
    const float below = base[pixel];
    const float above = top[pixel];
    out[pixel] = below < 0.5f ? 2.0f * below * above
                              : 1.0f - 2.0f * (1.0f - below) * (1.0f - above);
  }
}
