// Right, but each work-item reads both of its rows from global memory.
kernel void dense_layer(global const float* in, global const float* weights,
                        global const float* biases, global float* out, uint m, uint k, uint n) {
  const uint neuron = get_global_id(0);
  const uint sample = get_global_id(1);
  if (sample < m && neuron < n) {
    float sum = 0.0f;
    for (uint i = 0; i < k; ++i) {
      sum += in[sample * k + i] * weights[neuron * k + i];  // draws: over-budget
    }
    out[sample * n + neuron] = fmax(sum + biases[neuron], 0.0f);
  }
}
