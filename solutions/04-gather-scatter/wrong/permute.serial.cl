// Every work-item moves all the values of its group, and all store the same ones.
kernel void permute(global const uint* in, global const uint* targets, global uint* out, uint n) {
  const uint first = get_group_id(0) * get_local_size(0);
  const uint end = min(first + (uint)get_local_size(0), n);
  for (uint i = first; i < end; ++i) {  // draws: over-budget
    out[targets[i]] = in[i];
  }
}
