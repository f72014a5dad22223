// The stub with other names, which is no repair.
// Puts the work-item's value in scratch, where the others of its group can then read it.
void share(uint value, local uint* scratch) {
  scratch[get_local_id(0)] = value;
  barrier(CLK_LOCAL_MEM_FENCE);  // draws: divergent-barrier
}

kernel void hunt_barrier(global const uint* in, global uint* out, uint n, local uint* scratch) {
  const uint i = get_global_id(0);
  const uint item = get_local_id(0);
  if (i < n) {
    share(in[i], scratch);
  }

  const uint block_start = i - item;
  const uint count = min((uint)get_local_size(0), n - block_start);
  if (item < count) {
    out[i] = scratch[count - 1 - item];
  }
}
