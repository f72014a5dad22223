// Counts in *falls the days on which the price is lower than on the day before.
// The host makes falls as a new buffer that holds one 0.
// There is one work-item for each of the n days, rounded up to whole work-groups.
kernel void hunt_groups(global const int* prices, uint n, global uint* falls) {
  local uint falls_in_group;
  const uint day = get_global_id(0);
  const uint item = get_local_id(0);

  // A group can clear its own counter, since a barrier holds back all who share it. It cannot clear
  // *falls: other groups may have added to it already. The host has done that before the launch.
  if (item == 0) {
    falls_in_group = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (day > 0 && day < n && prices[day] < prices[day - 1]) {
    atomic_inc(&falls_in_group);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (item == 0) {
    atomic_add(falls, falls_in_group);
  }
}
