// Exclusive scan: out[i] is the sum of in[0] to in[i - 1], for each i below n. The values are
// uints, and sums wrap around.
// n is at least 1. This file is compiled twice, as the lab's README.md explains.

#ifdef __cplusplus

// The launch code, in C++. It has queue.is_gpu, queue.compute_units, queue.scratch(uints) and
// queue.launch("kernel", groups, group size, arguments...).
void fast_scan(Queue& queue, Buffer in, Buffer out, uint n) {
  // TODO
}

#else

// Your kernels, in OpenCL C.

#endif
