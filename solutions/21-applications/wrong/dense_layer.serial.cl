// One work-item does it all.
kernel void dense_layer(global const float* in, global const float* weights,
                        global const float* biases, global float* out, uint m, uint k, uint n) {
  const bool is_first = get_global_id(0) == 0 && get_global_id(1) == 0;
  for (uint cell = 0; is_first && cell < m * n; ++cell) {  // draws: over-budget
    float sum = biases[cell % n];
    for (uint i = 0; i < k; ++i) {
      sum += in[cell / n * k + i] * weights[cell % n * k + i];
    }
    out[cell] = fmax(sum, 0.0f);
  }
}
