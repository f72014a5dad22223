// Blends the picture top into the picture base, with one formula where base is dark and another
// where it is light. Levels are from 0 to 1, and the pictures are stored row by row.
// The launch covers the pictures with groups of 16 by 16, dimension 0 along a row.
kernel void hunt_slow(global const float* base, global const float* top, global float* out,
                      uint width, uint height) {
  const uint y = get_group_id(1) * get_local_size(1) + get_local_id(0);
  const uint x = get_group_id(0) * get_local_size(0) + get_local_id(1);
  if (x >= width || y >= height) {
    return;
  }

  const uint pixel = y * width + x;
  const float below = base[pixel];
  if (below < 0.5f) {
    out[pixel] = 2.0f * below * top[pixel];
  } else {
    out[pixel] = 1.0f - 2.0f * (1.0f - below) * (1.0f - top[pixel]);
  }
}
