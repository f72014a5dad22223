// Sets y to the product of a sparse matrix and x. Row r has the entries from row_starts[r] up to,
// but not including, row_starts[r + 1]; entry e is values[e], in column columns[e].
// There is one work-item for each row, rounded up to whole work-groups.
kernel void sparse_matvec(global const uint* row_starts, global const uint* columns,
                          global const float* values, global const float* x, global float* y,
                          uint rows) {
  // TODO
}
