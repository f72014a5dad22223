// One time step, from in to out. A cell on the block's surface keeps its temperature; any other
// cell becomes itself + rate * (the sum of its six neighbours - 6 * itself).
// Cell (x, y, z) is at (z * height + y) * width + x.
// The launch covers the block with groups of 8 by 4 by 2. The host swaps the buffers between steps.
kernel void heat3d(global const float* in, global float* out, uint width, uint height, uint depth,
                   float rate) {
  // TODO
}
