// Safe, but every fall goes to global memory.
kernel void hunt_groups(global const int* prices, uint n, global uint* falls) {
  const uint day = get_global_id(0);
  if (day > 0 && day < n && prices[day] < prices[day - 1]) {
    atomic_inc(falls);  // draws: over-budget
  }
}
