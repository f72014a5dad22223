// The stub with other names, which is no repair.
kernel void hunt_slow(global const float* base, global const float* top, global float* out,
                      uint width, uint height) {
  const uint y = get_group_id(1) * get_local_size(1) + get_local_id(0);
  const uint x = get_group_id(0) * get_local_size(0) + get_local_id(1);
  if (x >= width || y >= height) {
    return;
  }

  const uint pixel = y * width + x;
  const float level = base[pixel];
  if (level < 0.5f) {
    out[pixel] = 2.0f * level * top[pixel];  // draws: over-budget
  } else {
    out[pixel] = 1.0f - 2.0f * (1.0f - level) * (1.0f - top[pixel]);
  }
}
