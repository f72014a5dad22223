// Steps by four as if the pointers were to uint. A step of a uint4 pointer is a whole string.
kernel void hamming128(global const uint4* a, global const uint4* b, global uint* distances,
                       uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const uint4 counts = popcount(a[4 * i] ^ b[4 * i]);  // draws: out-of-bounds
    distances[i] = counts.x + counts.y + counts.z + counts.w;  // draws: wrong-output
  }
}
