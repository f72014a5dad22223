// The host clears only the global counter.
kernel void hunt_groups(global const int* prices, uint n, global uint* falls) {
  local uint falls_in_group;
  const uint day = get_global_id(0);
  const uint item = get_local_id(0);

  if (day > 0 && day < n && prices[day] < prices[day - 1]) {
    atomic_inc(&falls_in_group);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (item == 0) {
    atomic_add(falls, falls_in_group);  // draws: uninitialised
  }
}
