// The work-items of a group form a ring: after the last one comes the first.
// Sets out[i] to in[i] plus the value of the next work-item in the ring, for each i below n.
// A work-item beyond n has the value 0. Sums wrap around.
// There is one work-item for each i, rounded up to whole work-groups of 2 to 256 work-items.
kernel void warm_up_ring(global const uint* in, global uint* out, uint n) {
  local uint ring[256];
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  ring[item] = i < n ? in[i] : 0;
  // The barrier is outside the guard, because every work-item of the group must reach it.
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i < n) {
    out[i] = ring[item] + ring[(item + 1) % get_local_size(0)];
  }
}
