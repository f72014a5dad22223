// y[i] = coefficients[0] + coefficients[1] * x[i] + ... + coefficients[degree] * x[i]^degree.
// There is one work-item for each of the n points, rounded up to whole work-groups.
kernel void polynomial(global const float* x, global float* y, uint n,
                       constant float* coefficients, uint degree) {
  const size_t i = get_global_id(0);
  if (i >= n) {
    return;
  }

  // Horner's rule, in private memory. In each round a whole warp asks for the same coefficient.
  const float point = x[i];
  float result = coefficients[degree];
  for (uint power = degree; power > 0; --power) {
    result = result * point + coefficients[power - 1];
  }
  y[i] = result;
}
