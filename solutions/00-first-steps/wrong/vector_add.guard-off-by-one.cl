// The guard has > for >=, and lets work-item n through.
kernel void vector_add(global const float* a, global const float* b, global float* c, uint n) {
  const size_t i = get_global_id(0);
  if (i > n) {
    return;
  }
  c[i] = a[i] + b[i];  // draws: out-of-bounds
}
