// Exclusive scan within each block: out[i] is the sum of in from the block's first value up to but
// not including i, for each i below n. Sums wrap around.
// The group size is a power of two. A group owns a block of two values for each work-item. The last
// block may reach beyond n. scratch has four cells for each work-item.
kernel void scan_blelloch(global const uint* in, global uint* out, uint n, local uint* scratch) {
  const size_t item = get_local_id(0);
  const size_t size = get_local_size(0);
  const size_t block = 2 * size;
  const size_t start = get_group_id(0) * block;
  for (size_t cell = item; cell < block; cell += size) {
    scratch[cell] = start + cell < n ? in[start + cell] : 0;
  }

  // Up-sweep: the last cell of each subtree receives the subtree's sum.
  for (size_t stride = 1; stride < block; stride *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    const size_t right = 2 * stride * (item + 1) - 1;
    if (right < block) {
      scratch[right] += scratch[right - stride];
    }
  }

  // Nothing comes before the whole block. Work-item 0 wrote the root last and reads it next.
  if (item == 0) {
    scratch[block - 1] = 0;
  }

  // Down-sweep: the last cell of each subtree receives the sum of all before the subtree.
  for (size_t stride = size; stride > 0; stride /= 2) {
    const size_t right = 2 * stride * (item + 1) - 1;
    if (right < block) {
      const uint left_sum = scratch[right - stride];
      scratch[right - stride] = scratch[right];
      scratch[right] += left_sum;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }

  for (size_t cell = item; cell < block; cell += size) {
    if (start + cell < n) {
      out[start + cell] = scratch[cell];
    }
  }
}
