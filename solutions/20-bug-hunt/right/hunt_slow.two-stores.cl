// The branch stays, with a store on each side and no read.
kernel void hunt_slow(global const float* base, global const float* top, global float* out,
                      uint width, uint height) {
  const uint y = get_group_id(1) * get_local_size(1) + get_local_id(1);
  const uint x = get_group_id(0) * get_local_size(0) + get_local_id(0);
  if (x >= width || y >= height) {
    return;
  }

  const uint pixel = y * width + x;
  const float below = base[pixel];
  const float above = top[pixel];
  if (below < 0.5f) {
    out[pixel] = 2.0f * below * above;
  } else {
    out[pixel] = 1.0f - 2.0f * (1.0f - below) * (1.0f - above);
  }
}
