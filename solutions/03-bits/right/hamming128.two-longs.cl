// Sees each string as two 64-bit halves.
__kernel void hamming128(__global const uint4* a, __global const uint4* b, __global uint* distances,
                         uint n) {
  int i = get_global_id(0);
  if (i >= n) return;
  ulong2 differing = as_ulong2(a[i]) ^ as_ulong2(b[i]);
  distances[i] = popcount(differing.s0) + popcount(differing.s1);
}
