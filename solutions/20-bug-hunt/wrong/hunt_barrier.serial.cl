// One work-item reverses the block of its group.
kernel void hunt_barrier(global const uint* in, global uint* out, uint n, local uint* scratch) {
  const uint i = get_global_id(0);
  const uint item = get_local_id(0);
  const uint length = min((uint)get_local_size(0), n - (i - item));
  for (uint step = 0; step < length && item == 0; ++step) {  // draws: over-budget
    out[i + step] = in[i + length - 1 - step];
  }
}
