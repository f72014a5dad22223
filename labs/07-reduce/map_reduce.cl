// A sale is (product, quantity), and catalogue[product] is (department, price).
// Sets pairs[i] to (department, quantity * price) for sale i. The product wraps around.
// There is one work-item for each of the n sales, rounded up to whole work-groups.
kernel void map_sales(global const uint2* sales, uint n, global const uint2* catalogue,
                      global uint2* pairs) {
  // TODO
}

// The host has sorted the values by key: key g has those from starts[g] up to, but not including,
// starts[g + 1]. Group g writes their sum to totals[g], or 0 if there are none. Sums wrap around.
// The group size is a power of two, and scratch has one cell for each work-item.
kernel void reduce_keys(global const uint* values, global const uint* starts, global uint* totals,
                        local uint* scratch) {
  // TODO
}
