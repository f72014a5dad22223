// bins[b] is the number of bytes equal to b among the n bytes of data, for each b below 256.
// The bins are uints, and do not start at zero.
// n is at least 1. This file is compiled twice, as the lab's README.md explains.

#ifdef __cplusplus

// The launch code, in C++. It has queue.is_gpu, queue.compute_units, queue.scratch(uints) and
// queue.launch("kernel", groups, group size, arguments...).
void fast_histogram(Queue& queue, Buffer data, uint n, Buffer bins) {
  // TODO
}

#else

// Your kernels, in OpenCL C.

#endif
