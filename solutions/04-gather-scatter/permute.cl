// Moves each of the n values of in to out: value i goes to the cell with the index targets[i].
// targets holds each number below n once. There is one work-item for each value, rounded up to
// whole work-groups.
kernel void permute(global const uint* in, global const uint* targets, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    // No two targets are equal, so a plain store is safe.
    out[targets[i]] = in[i];
  }
}
