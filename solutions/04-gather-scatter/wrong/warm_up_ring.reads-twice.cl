// Right, but each value comes from global memory twice.
kernel void warm_up_ring(global const uint* in, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  const size_t next = i - get_local_id(0) + (get_local_id(0) + 1) % get_local_size(0);
  if (i < n) {
    out[i] = in[i] + (next < n ? in[next] : 0);  // draws: over-budget
  }
}
