// The index counts floats, but a pointer to float8 already steps by eight.
kernel void swizzle(global const float8* in, global float8* swapped, global float8* planar,
                    global float4* folded, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const float8 block = in[8 * i];  // draws: out-of-bounds
    swapped[i] = block.s10325476;  // draws: wrong-output
    planar[i] = (float8)(block.even, block.odd);
    folded[i] = block.lo + block.hi;
  }
}
