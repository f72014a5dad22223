// One work-item does the row of its group.
kernel void softmax(global const float* in, global float* out, uint rows, uint columns,
                    local float* scratch) {
  global const float* scores = in + get_group_id(0) * columns;
  global float* shares = out + get_group_id(0) * columns;
  if (get_local_id(0) != 0) {
    return;
  }

  float largest = -INFINITY;
  for (uint column = 0; column < columns; ++column) {  // draws: over-budget
    largest = fmax(largest, scores[column]);
  }

  float sum = 0.0f;
  for (uint column = 0; column < columns; ++column) {
    sum += exp(scores[column] - largest);
  }

  for (uint column = 0; column < columns; ++column) {
    shares[column] = exp(scores[column] - largest) / sum;
  }
}
