__kernel void vectorAdd(__global const float* a, __global const float* b, __global float* c, uint n) {
  int id = get_global_id(0);
  if (id >= n) return;
  c[id] = a[id] + b[id];
}
