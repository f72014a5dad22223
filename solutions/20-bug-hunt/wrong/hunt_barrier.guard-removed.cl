// All reach the barrier now, but those beyond n read from in too.
// Puts the work-item's value in scratch, where the others of its group can then read it.
void share(uint value, local uint* scratch) {
  scratch[get_local_id(0)] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void hunt_barrier(global const uint* in, global uint* out, uint n, local uint* scratch) {
  const uint i = get_global_id(0);
  const uint item = get_local_id(0);
  share(in[i], scratch);  // draws: out-of-bounds

  const uint block_start = i - item;
  const uint length = min((uint)get_local_size(0), n - block_start);
  if (item < length) {
    out[i] = scratch[length - 1 - item];
  }
}
