// nearest[q] is the index of the string that differs from query q in the fewest bits. In a tie, the
// lower index wins. Queries and strings have 128 bits each, as four uints.
// Both counts are at least 1. This file is compiled twice, as the lab's README.md explains.

#ifdef __cplusplus

// The launch code, in C++. It has queue.is_gpu, queue.compute_units, queue.scratch(uints) and
// queue.launch("kernel", groups, group size, arguments...).
void fast_neighbours(Queue& queue, Buffer queries, uint query_count, Buffer strings,
                     uint string_count, Buffer nearest) {
  // TODO
}

#else

// Your kernels, in OpenCL C.

#endif
