// Each term by itself, with pow, lowest first.
kernel void polynomial(global const float* x, global float* y, uint n,
                       constant float* coefficients, uint degree) {
  int id = get_global_id(0);
  if (id < n) {
    float total = 0;
    for (int j = 0; j <= degree; j++) total += coefficients[j] * pow(x[id], (float)j);
    y[id] = total;
  }
}
