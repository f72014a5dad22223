// Two halves chosen by an int that flips, with old-style qualifiers.
#define AT(half_index, cell) temp[(half_index) * size + (cell)]

__kernel void scan_naive(__global const uint* restrict src, __global uint* restrict dst,
                         const uint count, __local volatile uint* temp) {
  int gid = get_global_id(0), lid = get_local_id(0), size = get_local_size(0);
  int to = 0;
  AT(to, lid) = 0;
  if (gid < count) AT(to, lid) = src[gid];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int offset = 1; offset < size; offset <<= 1) {
    int from = to;
    to = 1 - to;
    if (lid >= offset)
      AT(to, lid) = AT(from, lid) + AT(from, lid - offset);
    else
      AT(to, lid) = AT(from, lid);
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (gid < count) dst[gid] = AT(to, lid);
}
