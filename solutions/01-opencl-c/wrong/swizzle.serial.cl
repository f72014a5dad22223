// Every work-item rearranges all the blocks of its group, and all store the same values.
kernel void swizzle(global const float8* in, global float8* swapped, global float8* planar,
                    global float4* folded, uint n) {
  const uint first = get_group_id(0) * get_local_size(0);
  const uint end = min(first + (uint)get_local_size(0), n);
  for (uint i = first; i < end; ++i) {  // draws: over-budget
    const float8 block = in[i];
    swapped[i] = block.s10325476;
    planar[i] = (float8)(block.even, block.odd);
    folded[i] = block.lo + block.hi;
  }
}
