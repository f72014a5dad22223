// Puts the work-item's value in scratch, where the others of its group can then read it.
void share(uint value, local uint* scratch) {
  scratch[get_local_id(0)] = value;
  barrier(CLK_LOCAL_MEM_FENCE);
}

// Each work-group reverses its own block of in, and writes it to the same block of out.
// There is one work-item for each of the n values, rounded up to whole work-groups, so the last
// block may be shorter. scratch has one value for each work-item of a group.
kernel void hunt_barrier(global const uint* in, global uint* out, uint n, local uint* scratch) {
  const uint i = get_global_id(0);
  const uint item = get_local_id(0);
  // share has a barrier, so the whole group calls it. Only the read stays behind the guard.
  share(i < n ? in[i] : 0, scratch);

  const uint block_start = i - item;
  const uint length = min((uint)get_local_size(0), n - block_start);
  if (item < length) {
    out[i] = scratch[length - 1 - item];
  }
}
