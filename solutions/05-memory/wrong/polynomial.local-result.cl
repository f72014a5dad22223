// The running result is declared local, so the whole group shares one.
kernel void polynomial(global const float* x, global float* y, uint n,
                       constant float* coefficients, uint degree) {
  local float result;
  const size_t i = get_global_id(0);
  if (i >= n) {
    return;
  }

  const float point = x[i];
  result = coefficients[degree];
  for (uint power = degree; power > 0; --power) {
    result = result * point + coefficients[power - 1];  // draws: race
  }
  y[i] = result;
}
