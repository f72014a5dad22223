// Sets distances[i] to the number of bits in which the 128-bit strings a[i] and b[i] differ, for
// each i below n. There is one work-item for each i, rounded up to whole work-groups.
kernel void hamming128(global const uint4* a, global const uint4* b, global uint* distances,
                       uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    // Both operations work lane by lane, so four counts are left to add.
    const uint4 counts = popcount(a[i] ^ b[i]);
    distances[i] = counts.x + counts.y + counts.z + counts.w;
  }
}
