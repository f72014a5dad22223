typedef enum { MAXIMUM, SUM } Operation;

// Combines one value from each work-item, and gives all the result. The whole group must call it.
float reduce_in_group(Operation operation, float value, local float* scratch) {
  const uint item = get_local_id(0);
  scratch[item] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    if (item < stride) {
      const float other = scratch[item + stride];
      scratch[item] = operation == SUM ? scratch[item] + other : fmax(scratch[item], other);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  // Everyone must have the result before the next call overwrites it.
  const float result = scratch[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  return result;
}

// Sets out to exp of each score of in, divided by the sum of exp over the row of that score.
// in and out are stored row by row. Scores are finite, and may be far from 0.
// There is one work-group for each row. A group has a power of two of work-items, which may be
// more or fewer than columns. scratch has one value for each work-item of a group.
kernel void softmax(global const float* in, global float* out, uint rows, uint columns,
                    local float* scratch) {
  global const float* scores = in + get_group_id(0) * columns;
  global float* shares = out + get_group_id(0) * columns;
  // Neighbouring work-items take neighbouring columns, so the accesses are coalesced.
  const uint first = get_local_id(0);
  const uint step = get_local_size(0);

  // A work-item with no column keeps the identity, which changes no result.
  float largest = -INFINITY;
  for (uint column = first; column < columns; column += step) {
    largest = fmax(largest, scores[column]);
  }
  largest = reduce_in_group(MAXIMUM, largest, scratch);

  // Each term is now at most 1, and one is exactly 1. So the sum neither overflows nor is 0.
  float sum = 0.0f;
  for (uint column = first; column < columns; column += step) {
    sum += exp(scores[column] - largest);
  }
  sum = reduce_in_group(SUM, sum, scratch);

  for (uint column = first; column < columns; column += step) {
    shares[column] = exp(scores[column] - largest) / sum;
  }
}
