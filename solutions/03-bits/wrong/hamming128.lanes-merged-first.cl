// Merges the lanes before it counts, so differences at the same bit of two lanes count once.
kernel void hamming128(global const uint4* a, global const uint4* b, global uint* distances,
                       uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const uint4 differing = a[i] ^ b[i];
    const uint merged = differing.x | differing.y | differing.z | differing.w;
    distances[i] = popcount(merged);  // draws: wrong-output
  }
}
