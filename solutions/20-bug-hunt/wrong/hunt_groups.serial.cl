// With one work-item there is no race, and no use for a GPU.
kernel void hunt_groups(global const int* prices, uint n, global uint* falls) {
  if (get_global_id(0) == 0) {
    uint count = 0;
    for (uint day = 1; day < n; ++day) {  // draws: over-budget
      count += prices[day] < prices[day - 1];
    }
    *falls = count;
  }
}
