// Sets y to the product of a sparse matrix and x. Row r has the entries from row_starts[r] up to,
// but not including, row_starts[r + 1]; entry e is values[e], in column columns[e].
// There is one work-item for each row, rounded up to whole work-groups.
kernel void sparse_matvec(global const uint* row_starts, global const uint* columns,
                          global const float* values, global const float* x, global float* y,
                          uint rows) {
  const size_t row = get_global_id(0);
  if (row < rows) {
    const uint end = row_starts[row + 1];
    float sum = 0.0f;
    for (uint entry = row_starts[row]; entry < end; ++entry) {
      sum += values[entry] * x[columns[entry]];
    }
    // An empty row stores its 0 too.
    y[row] = sum;
  }
}
