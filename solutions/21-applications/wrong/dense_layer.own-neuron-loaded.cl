// Right, but neighbouring work-items load from different rows of weights.
#define TILE 16

kernel void dense_layer(global const float* in, global const float* weights,
                        global const float* biases, global float* out, uint m, uint k, uint n) {
  local float in_tile[TILE][TILE];
  local float weight_tile[TILE][TILE + 1];
  const uint local_x = get_local_id(0);
  const uint local_y = get_local_id(1);
  const uint neuron = get_global_id(0);
  const uint sample = get_global_id(1);

  float sum = 0.0f;
  for (uint start = 0; start < k; start += TILE) {
    const uint input = start + local_x;
    in_tile[local_y][local_x] = sample < m && input < k ? in[sample * k + input] : 0.0f;
    const uint other = start + local_y;
    weight_tile[local_x][local_y] =
        neuron < n && other < k ? weights[neuron * k + other] : 0.0f;  // draws: over-budget
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint i = 0; i < TILE; ++i) {
      sum += in_tile[local_y][i] * weight_tile[local_x][i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  if (sample < m && neuron < n) {
    out[sample * n + neuron] = fmax(sum + biases[neuron], 0.0f);
  }
}
