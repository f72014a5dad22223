// A 2-D tile reached through a flat pointer. Its spare column and unused cells are never set.
#define BLOCK_DIM 16
#define PITCH (BLOCK_DIM + 1)

__kernel void transpose(__global const float* restrict src, __global float* restrict dst,
                        const unsigned int w, const unsigned int h) {
  __local float block[BLOCK_DIM][PITCH];
  __local float* cells = &block[0][0];
  int tx = get_local_id(0), ty = get_local_id(1);
  int x = get_global_id(0), y = get_global_id(1);
  if (x < w && y < h) cells[ty * PITCH + tx] = src[y * w + x];
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  x = get_group_id(1) * BLOCK_DIM + tx;
  y = get_group_id(0) * BLOCK_DIM + ty;
  if (x >= h || y >= w) return;
  dst[y * h + x] = cells[tx * PITCH + ty];
}
