// The textbook's histogram, with bins for each group: more than this exercise asks for.
#define NUM_BINS 256

__kernel void histogram(__global const unsigned char* buffer, const unsigned int size,
                        __global unsigned int* histo) {
  __local unsigned int temp[NUM_BINS];
  int lid = get_local_id(0);
  int gid = get_global_id(0);
  for (int b = lid; b < NUM_BINS; b += get_local_size(0)) temp[b] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (gid < size) atomic_add(&temp[buffer[gid]], 1);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int b = lid; b < NUM_BINS; b += get_local_size(0)) atomic_add(&histo[b], temp[b]);
}
