// Takes the next row's first entry too. After the last row there is none.
kernel void sparse_matvec(global const uint* row_starts, global const uint* columns,
                          global const float* values, global const float* x, global float* y,
                          uint rows) {
  const size_t row = get_global_id(0);
  if (row < rows) {
    const uint end = row_starts[row + 1];
    float sum = 0.0f;
    for (uint entry = row_starts[row]; entry <= end; ++entry) {
      sum += values[entry] * x[columns[entry]];  // draws: out-of-bounds
    }
    y[row] = sum;  // draws: wrong-output
  }
}
