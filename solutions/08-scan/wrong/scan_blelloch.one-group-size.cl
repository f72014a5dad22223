// Clears the root where it lies in groups of 256, whatever the size of the group.
kernel void scan_blelloch(global const uint* in, global uint* out, uint n, local uint* scratch) {
  const size_t item = get_local_id(0);
  const size_t size = get_local_size(0);
  const size_t block = 2 * size;
  const size_t start = get_group_id(0) * block;
  for (size_t cell = item; cell < block; cell += size) {
    scratch[cell] = start + cell < n ? in[start + cell] : 0;
  }

  for (size_t stride = 1; stride < block; stride *= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    const size_t right = 2 * stride * (item + 1) - 1;
    if (right < block) {
      scratch[right] += scratch[right - stride];
    }
  }

  if (item == 0) {
    scratch[511] = 0;  // draws: out-of-bounds
  }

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
      out[start + cell] = scratch[cell];  // draws: wrong-output
    }
  }
}
