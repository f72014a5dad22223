// Takes degree for the number of coefficients, which is one more.
kernel void polynomial(global const float* x, global float* y, uint n,
                       constant float* coefficients, uint degree) {
  const size_t i = get_global_id(0);
  if (i < n) {
    float result = 0.0f;
    for (uint power = 0; power < degree; ++power) {
      result += coefficients[power] * pown(x[i], power);
    }
    y[i] = result;  // draws: wrong-output
  }
}
