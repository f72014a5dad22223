// Does only the up-sweep of Blelloch's scan. Sets out[i] to what its cell holds after the up-sweep,
// for each i below n. Sums wrap around.
// The group size is a power of two. A group owns a block of two values for each work-item, and
// scratch is as long as a block. The last block may reach beyond n.
kernel void warm_up_sweep(global const uint* in, global uint* out, uint n, local uint* scratch) {
  const size_t item = get_local_id(0);
  const size_t size = get_local_size(0);
  const size_t first = get_group_id(0) * 2 * size;
  for (size_t cell = item; cell < 2 * size; cell += size) {
    scratch[cell] = first + cell < n ? in[first + cell] : 0;
  }

  for (size_t stride = 1; stride <= size; stride *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < size / stride) {
      const size_t right = (item + 1) * 2 * stride - 1;
      scratch[right] += scratch[right - stride];
    }
  }

  // A work-item stores cells that other work-items wrote.
  barrier(CLK_LOCAL_MEM_FENCE);
  for (size_t cell = item; cell < 2 * size && first + cell < n; cell += size) {
    out[first + cell] = scratch[cell];
  }
}
