// Looks up four bits at a time.
__constant uchar ONES[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

__kernel void bitcount(__global const unsigned int* src, __global unsigned int* dst,
                       const unsigned int len) {
  int id = get_global_id(0);
  if (id >= len) return;
  int total = 0;
  for (unsigned int rest = src[id]; rest != 0; rest >>= 4) total += ONES[rest & 15];
  dst[id] = total;
}
