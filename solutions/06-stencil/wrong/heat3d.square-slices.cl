// A slice is taken to hold width * width cells, which only a square one does.
kernel void heat3d(global const float* in, global float* out, uint width, uint height, uint depth,
                   float rate) {
  const uint x = get_global_id(0);
  const uint y = get_global_id(1);
  const uint z = get_global_id(2);
  if (x >= width || y >= height || z >= depth) {
    return;
  }
  const uint slice = width * width;
  const uint cell = z * slice + y * width + x;
  const float centre = in[cell];  // draws: out-of-bounds

  if (x == 0 || x == width - 1 || y == 0 || y == height - 1 || z == 0 || z == depth - 1) {
    out[cell] = centre;  // draws: wrong-output
    return;
  }
  const float along_x = in[cell - 1] + in[cell + 1];
  const float along_y = in[cell - width] + in[cell + width];
  const float along_z = in[cell - slice] + in[cell + slice];
  out[cell] = centre + rate * (along_x + along_y + along_z - 6.0f * centre);
}
