// Stores each term in out, and scales it afterwards. It uses native_exp.
typedef enum { MAXIMUM, SUM } Operation;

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

  const float result = scratch[0];
  barrier(CLK_LOCAL_MEM_FENCE);
  return result;
}

kernel void softmax(global const float* in, global float* out, uint rows, uint columns,
                    local float* scratch) {
  global const float* scores = in + get_group_id(0) * columns;
  global float* shares = out + get_group_id(0) * columns;
  const uint first = get_local_id(0);
  const uint step = get_local_size(0);

  float largest = -INFINITY;
  for (uint column = first; column < columns; column += step) {
    largest = fmax(largest, scores[column]);
  }
  largest = reduce_in_group(MAXIMUM, largest, scratch);

  float sum = 0.0f;
  for (uint column = first; column < columns; column += step) {
    shares[column] = native_exp(fmax(scores[column] - largest, -80.0f));
    sum += shares[column];
  }
  sum = reduce_in_group(SUM, sum, scratch);

  for (uint column = first; column < columns; column += step) {
    shares[column] *= 1.0f / sum;
  }
}
