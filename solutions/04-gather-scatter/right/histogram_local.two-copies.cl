// Sixteen consecutive bytes for each work-item, two sets of bins, and one work-item to clear them.
__kernel void histogram_local(__global const uchar* data, uint n, __global uint* bins) {
  __local int copies[2][256];
  int lid = get_local_id(0);
  if (lid == 0) {
    for (int b = 0; b < 256; b++) copies[0][b] = copies[1][b] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  int first = get_global_id(0) * 16;
  for (int j = 0; j < 16; j++) {
    if (first + j < n) atomic_add(&copies[lid & 1][data[first + j] & 0xFF], 1);
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  int share = 256 / get_local_size(0);
  for (int b = lid * share; b < (lid + 1) * share; b++) {
    atomic_add(bins + b, copies[0][b] + copies[1][b]);
  }
}
