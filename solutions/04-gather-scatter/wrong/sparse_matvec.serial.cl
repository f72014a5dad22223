// Work-item 0 multiplies all the rows while the others stand idle.
kernel void sparse_matvec(global const uint* row_starts, global const uint* columns,
                          global const float* values, global const float* x, global float* y,
                          uint rows) {
  if (get_global_id(0) != 0) {
    return;
  }
  for (uint row = 0; row < rows; ++row) {  // draws: over-budget
    float sum = 0.0f;
    for (uint entry = row_starts[row]; entry < row_starts[row + 1]; ++entry) {
      sum += values[entry] * x[columns[entry]];
    }
    y[row] = sum;
  }
}
