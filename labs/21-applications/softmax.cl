// Sets out to exp of each score of in, divided by the sum of exp over the row of that score.
// in and out are stored row by row. Scores are finite, and may be far from 0.
// There is one work-group for each row. A group has a power of two of work-items, which may be
// more or fewer than columns. scratch has one value for each work-item of a group.
kernel void softmax(global const float* in, global float* out, uint rows, uint columns,
                    local float* scratch) {
  // TODO
}
