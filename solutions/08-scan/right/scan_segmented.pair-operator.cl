// A plain scan over two halves, with an operator on (sum, flag) pairs.
uint2 combine(uint2 left, uint2 right) {
  return (uint2)(right.y != 0 ? right.x : left.x + right.x, left.y | right.y);
}

__kernel void scan_segmented(__global const uint* in, __global const uchar* heads,
                             __global uint* out, uint n, __local uint* s, __local uint* f) {
  const int gid = get_global_id(0), lid = get_local_id(0), size = get_local_size(0);
  int from = 0;
  s[lid] = gid < n ? in[gid] : 0;
  f[lid] = gid < n ? heads[gid] == 1 : 0;
  for (int d = 1; d < size; d <<= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    uint2 pair = (uint2)(s[from + lid], f[from + lid]);
    if (lid >= d) pair = combine((uint2)(s[from + lid - d], f[from + lid - d]), pair);
    from = size - from;
    s[from + lid] = pair.x;
    f[from + lid] = pair.y;
  }
  if (gid < n) out[gid] = s[from + lid];
}
