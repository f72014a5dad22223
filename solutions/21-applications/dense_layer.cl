#define TILE 16

// Runs m samples of k inputs through n neurons. in has a row of k for each sample, and weights has
// a row of k for each neuron. out has a row of n for each sample. Its cell is the dot product of
// the sample's row and the neuron's row, plus the neuron's bias, or 0 if that is negative.
// The launch covers out with groups of 16 by 16, dimension 0 along a row.
kernel void dense_layer(global const float* in, global const float* weights,
                        global const float* biases, global float* out, uint m, uint k, uint n) {
  local float in_tile[TILE][TILE];
  // A warp reads down a column of this tile. One more cell in each row spreads that over the banks.
  local float weight_tile[TILE][TILE + 1];
  const uint local_x = get_local_id(0);
  const uint local_y = get_local_id(1);
  const uint neuron = get_global_id(0);
  const uint sample = get_global_id(1);
  // Both matrices have their inputs along a row, so local_x picks the input in both loads. A
  // work-item therefore loads a weight of another neuron than its own.
  const uint loaded_neuron = get_group_id(0) * TILE + local_y;

  float sum = 0.0f;
  for (uint start = 0; start < k; start += TILE) {
    const uint input = start + local_x;
    in_tile[local_y][local_x] = sample < m && input < k ? in[sample * k + input] : 0.0f;
    weight_tile[local_y][local_x] =
        loaded_neuron < n && input < k ? weights[loaded_neuron * k + input] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint i = 0; i < TILE; ++i) {
      sum += in_tile[local_y][i] * weight_tile[local_x][i];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  // The sum is still in private memory, so the bias and the activation need no pass over out.
  if (sample < m && neuron < n) {
    out[sample * n + neuron] = fmax(sum + biases[neuron], 0.0f);
  }
}
