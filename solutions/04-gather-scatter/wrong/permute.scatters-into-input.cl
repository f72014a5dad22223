// Rearranges the input where it lies. The barriers order one group, and no more.
kernel void permute(global uint* in, global const uint* targets, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  const uint value = i < n ? in[i] : 0;  // draws: race
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (i < n) {
    in[targets[i]] = value;  // draws: input-modified
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (i < n) {
    out[i] = in[i];
  }
}
