// A sale is (product, quantity), and catalogue[product] is (department, price).
// Sets pairs[i] to (department, quantity * price) for sale i. The product wraps around.
// There is one work-item for each of the n sales, rounded up to whole work-groups.
kernel void map_sales(global const uint2* sales, uint n, global const uint2* catalogue,
                      global uint2* pairs) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const uint2 sale = sales[i];
    const uint2 entry = catalogue[sale.x];
    pairs[i] = (uint2)(entry.x, sale.y * entry.y);
  }
}

// The host has sorted the values by key: key g has those from starts[g] up to, but not including,
// starts[g + 1]. Group g writes their sum to totals[g], or 0 if there are none. Sums wrap around.
// The group size is a power of two, and scratch has one cell for each work-item.
kernel void reduce_keys(global const uint* values, global const uint* starts, global uint* totals,
                        local uint* scratch) {
  const size_t key = get_group_id(0);
  const size_t item = get_local_id(0);
  const uint end = starts[key + 1];

  // Work-items go round this loop different numbers of times, so it must hold no barrier.
  uint share = 0;
  for (size_t i = starts[key] + item; i < end; i += get_local_size(0)) {
    share += values[i];
  }

  scratch[item] = share;
  for (size_t stride = get_local_size(0) / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < stride) {
      scratch[item] += scratch[item + stride];
    }
  }

  if (item == 0) {
    totals[key] = scratch[0];
  }
}
