// The spare work-items of the last group are not held back.
kernel void vector_add(global const float* a, global const float* b, global float* c, uint n) {
  const size_t i = get_global_id(0);
  c[i] = a[i] + b[i];  // draws: out-of-bounds
}
