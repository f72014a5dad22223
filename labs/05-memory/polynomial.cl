// y[i] = coefficients[0] + coefficients[1] * x[i] + ... + coefficients[degree] * x[i]^degree.
// There is one work-item for each of the n points, rounded up to whole work-groups.
kernel void polynomial(global const float* x, global float* y, uint n,
                       constant float* coefficients, uint degree) {
  // TODO
}
