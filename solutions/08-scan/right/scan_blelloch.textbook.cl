// The unpadded tree as textbooks have it: neighbouring pairs, an offset and a count of nodes.
__kernel void scan_blelloch(__global const uint* input, __global uint* output, const uint length,
                            __local uint* temp) {
  int lid = get_local_id(0);
  int gid = get_global_id(0);
  int m = 2 * get_local_size(0);
  int offset = 1;
  temp[2 * lid] = (2 * gid < length) ? input[2 * gid] : 0;
  temp[2 * lid + 1] = (2 * gid + 1 < length) ? input[2 * gid + 1] : 0;

  for (int d = m >> 1; d > 0; d >>= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < d) {
      int a = offset * (2 * lid + 1) - 1;
      int b = a + offset;
      temp[b] += temp[a];
    }
    offset <<= 1;
  }
  if (lid == 0) temp[m - 1] = 0;
  for (int d = 1; d < m; d <<= 1) {
    offset >>= 1;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < d) {
      int a = offset * (2 * lid + 1) - 1;
      int b = a + offset;
      uint t = temp[a];
      temp[a] = temp[b];
      temp[b] += t;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (2 * gid < length) output[2 * gid] = temp[2 * lid];
  if (2 * gid + 1 < length) output[2 * gid + 1] = temp[2 * lid + 1];
}
