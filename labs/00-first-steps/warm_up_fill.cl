// out has height rows of width cells. Sets the cell in column x and row y to x + 100 * y.
// There is one work-item for each cell, rounded up to whole work-groups of 16 by 16.
kernel void warm_up_fill(global uint* out, uint width, uint height) {
  // TODO
}
