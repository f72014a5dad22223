// The stub with other names, which is no repair.
kernel void hunt_groups(global const int* prices, uint n, global uint* falls) {
  local uint subtotal;
  const uint day = get_global_id(0);
  const uint item = get_local_id(0);

  if (item == 0) {
    subtotal = 0;
  }
  if (day == 0) {
    *falls = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  if (day > 0 && day < n && prices[day] < prices[day - 1]) {
    atomic_inc(&subtotal);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  if (item == 0) {
    atomic_add(falls, subtotal);  // draws: race
  }
}
