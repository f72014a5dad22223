// One time step, from in to out. A cell on the block's surface keeps its temperature; any other
// cell becomes itself + rate * (the sum of its six neighbours - 6 * itself).
// Cell (x, y, z) is at (z * height + y) * width + x.
// The launch covers the block with groups of 8 by 4 by 2. The host swaps the buffers between steps.
kernel void heat3d(global const float* in, global float* out, uint width, uint height, uint depth,
                   float rate) {
  const uint x = get_global_id(0);
  const uint y = get_global_id(1);
  const uint z = get_global_id(2);
  if (x >= width || y >= height || z >= depth) {
    return;
  }
  const uint slice = width * height;
  const uint cell = z * slice + y * width + x;
  const float centre = in[cell];

  // The surface must be copied: out is another buffer, and the next step reads it.
  if (x == 0 || x == width - 1 || y == 0 || y == height - 1 || z == 0 || z == depth - 1) {
    out[cell] = centre;
    return;
  }
  const float along_x = in[cell - 1] + in[cell + 1];
  const float along_y = in[cell - width] + in[cell + width];
  const float along_z = in[cell - slice] + in[cell + slice];
  out[cell] = centre + rate * (along_x + along_y + along_z - 6.0f * centre);
}
