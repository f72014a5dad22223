// total[0] is the sum of the n values of in, which are uints. Sums wrap around.
// n is at least 1. This file is compiled twice, as the lab's README.md explains.

#ifdef __cplusplus

// The launch code, in C++. It has queue.is_gpu, queue.compute_units, queue.scratch(uints) and
// queue.launch("kernel", groups, group size, arguments...).
void fast_sum(Queue& queue, Buffer in, uint n, Buffer total) {
  // TODO
}

#else

// Your kernels, in OpenCL C.

#endif
