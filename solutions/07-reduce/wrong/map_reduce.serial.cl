// Work-item 0 maps all the sales, and then totals all the keys.
kernel void map_sales(global const uint2* sales, uint n, global const uint2* catalogue,
                      global uint2* pairs) {
  if (get_global_id(0) != 0) {
    return;
  }
  for (uint i = 0; i < n; ++i) {  // draws: over-budget
    const uint2 sale = sales[i];
    const uint2 product = catalogue[sale.x];
    pairs[i] = (uint2)(product.x, sale.y * product.y);
  }
}

kernel void reduce_keys(global const uint* values, global const uint* starts, global uint* totals,
                        local uint* scratch) {
  if (get_global_id(0) != 0) {
    return;
  }
  for (uint key = 0; key < get_num_groups(0); ++key) {
    uint total = 0;
    for (uint i = starts[key]; i < starts[key + 1]; ++i) {
      total += values[i];
    }
    totals[key] = total;
  }
}
