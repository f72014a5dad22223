// All the work-items add to one cell with a plain +=.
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
    totals[key] = 0;
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  for (size_t i = starts[key] + item; i < end; i += get_local_size(0)) {
    totals[key] += values[i];  // draws: race
  }
}
