// Spells the vector type as C would. Only uint4 exists.
kernel void hamming128(global const uint4* a, global const uint4* b, global uint* distances,
                       uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    unsigned int4 counts = popcount(a[i] ^ b[i]);  // draws: build-error
    distances[i] = counts.x + counts.y + counts.z + counts.w;
  }
}
