// Builds the result in y, so every round writes to global memory.
kernel void polynomial(global const float* x, global float* y, uint n,
                       constant float* coefficients, uint degree) {
  const size_t i = get_global_id(0);
  if (i < n) {
    y[i] = 0.0f;
    for (int power = degree; power >= 0; --power) {
      y[i] = y[i] * x[i] + coefficients[power];  // draws: over-budget
    }
  }
}
