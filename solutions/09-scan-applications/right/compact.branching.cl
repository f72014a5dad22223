// int indices, a branch for the flag, and the count from the first work-item.
__kernel void mark_kept(__global const int* data, uint size, int limit, __global uint* keep) {
  int id = get_global_id(0);
  if (id >= size) return;
  if (data[id] <= limit)
    keep[id] = 0;
  else
    keep[id] = 1;
}

__kernel void move_kept(__global const int* data, __global const uint* keep,
                        __global const uint* address, uint size, __global int* result,
                        __global uint* total) {
  int id = get_global_id(0);
  if (id == 0) *total = address[size - 1] + keep[size - 1];
  if (id < size && keep[id] == 1) result[address[id]] = data[id];
}
