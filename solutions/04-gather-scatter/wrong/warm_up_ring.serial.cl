// One work-item does the job of the whole launch.
kernel void warm_up_ring(global const uint* in, global uint* out, uint n) {
  const uint size = get_local_size(0);
  for (uint i = 0; i < n && get_global_id(0) == 0; ++i) {  // draws: over-budget
    const uint next = i / size * size + (i + 1) % size;
    out[i] = in[i] + (next < n ? in[next] : 0);
  }
}
