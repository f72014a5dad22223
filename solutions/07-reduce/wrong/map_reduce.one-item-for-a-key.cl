// One work-item walks the whole run of a key, so the most common key holds everything up.
kernel void map_sales(global const uint2* sales, uint n, global const uint2* catalogue,
                      global uint2* pairs) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const uint2 sale = sales[i];
    const uint2 entry = catalogue[sale.x];
    pairs[i] = (uint2)(entry.x, sale.y * entry.y);
  }
}

kernel void reduce_keys(global const uint* values, global const uint* starts, global uint* totals,
                        local uint* scratch) {
  const size_t key = get_group_id(0);
  const size_t item = get_local_id(0);
  const uint end = starts[key + 1];

  if (item == 0) {
    uint total = 0;
    for (uint i = starts[key]; i < end; ++i) {  // draws: over-budget
      total += values[i];
    }
    totals[key] = total;
  }
}
