// Underscores, an int index built as in CUDA, and an early return.
__kernel void vector_add(__global float* A, __global float* B, __global float* restrict C,
                         const unsigned int count) {
  int id = get_group_id(0) * get_local_size(0) + get_local_id(0);
  if (id >= count) return;
  C[id] = A[id] + B[id];
}
