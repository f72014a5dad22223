// Accumulates in the coefficients, which a kernel can only read.
kernel void polynomial(global const float* x, global float* y, uint n,
                       constant float* coefficients, uint degree) {
  const size_t i = get_global_id(0);
  if (i < n) {
    for (uint power = degree; power > 0; --power) {
      coefficients[power - 1] += coefficients[power] * x[i];  // draws: build-error
    }
    y[i] = coefficients[0];
  }
}
