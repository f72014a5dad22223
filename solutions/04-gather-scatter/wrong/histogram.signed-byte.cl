// Keeps the byte in a char, which is signed: 128 to 255 turn into negative indices.
kernel void histogram(global const uchar* data, uint n, global uint* bins) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const char value = data[i];
    atomic_inc(&bins[value]);  // draws: out-of-bounds
  }
}
