// Right, but every work-item reads the whole row twice.
kernel void softmax(global const float* in, global float* out, uint rows, uint columns,
                    local float* scratch) {
  global const float* scores = in + get_group_id(0) * columns;
  global float* shares = out + get_group_id(0) * columns;
  const uint first = get_local_id(0);
  const uint step = get_local_size(0);

  float largest = -INFINITY;
  for (uint column = 0; column < columns; ++column) {
    largest = fmax(largest, scores[column]);
  }

  float sum = 0.0f;
  for (uint column = 0; column < columns; ++column) {
    sum += exp(scores[column] - largest);  // draws: over-budget
  }

  for (uint column = first; column < columns; column += step) {
    shares[column] = exp(scores[column] - largest) / sum;
  }
}
