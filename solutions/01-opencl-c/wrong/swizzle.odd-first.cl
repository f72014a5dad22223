// Lanes are counted from 1, so the left samples are taken for the odd ones.
kernel void swizzle(global const float8* in, global float8* swapped, global float8* planar,
                    global float4* folded, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const float8 block = in[i];
    swapped[i] = block.s10325476;
    planar[i] = (float8)(block.odd, block.even);  // draws: wrong-output
    folded[i] = block.lo + block.hi;
  }
}
