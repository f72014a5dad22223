// The older spelling of the atomics, in a loop that strides over the grid.
#pragma OPENCL EXTENSION cl_khr_global_int32_base_atomics : enable

void count(global uint* bins, int value) { atom_add(bins + value, 1u); }

kernel void histogram(global const uchar* restrict data, uint n, global uint* restrict bins) {
  for (uint i = get_global_id(0); i < n; i += get_global_size(0)) {
    count(bins, data[i]);
  }
}
