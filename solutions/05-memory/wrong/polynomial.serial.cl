// Work-item 0 evaluates the polynomial at all the points.
kernel void polynomial(global const float* x, global float* y, uint n,
                       constant float* coefficients, uint degree) {
  if (get_global_id(0) != 0) {
    return;
  }
  for (uint i = 0; i < n; ++i) {  // draws: over-budget
    const float point = x[i];
    float result = coefficients[degree];
    for (uint power = degree; power > 0; --power) {
      result = result * point + coefficients[power - 1];
    }
    y[i] = result;
  }
}
