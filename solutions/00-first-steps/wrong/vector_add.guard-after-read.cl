// The guard protects the write, but the reads come before it.
kernel void vector_add(global const float* a, global const float* b, global float* c, uint n) {
  const size_t i = get_global_id(0);
  const float sum = a[i] + b[i];  // draws: out-of-bounds
  if (i < n) {
    c[i] = sum;
  }
}
