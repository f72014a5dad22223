// The spare work-items return before the barrier.
kernel void warm_up_ring(global const uint* in, global uint* out, uint n) {
  local uint ring[256];
  const size_t i = get_global_id(0);
  const size_t item = get_local_id(0);
  ring[item] = i < n ? in[i] : 0;
  if (i >= n) {
    return;
  }
  barrier(CLK_LOCAL_MEM_FENCE);  // draws: divergent-barrier
  out[i] = ring[item] + ring[(item + 1) % get_local_size(0)];
}
