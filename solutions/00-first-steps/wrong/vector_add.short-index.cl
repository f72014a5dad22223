// A 16-bit index wraps around after 65535.
kernel void vector_add(global const float* a, global const float* b, global float* c, uint n) {
  const ushort i = get_global_id(0);
  if (i < n) {
    c[i] = a[i] + b[i];  // draws: unwritten-output
  }
}
