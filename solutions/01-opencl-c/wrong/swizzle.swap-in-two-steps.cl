// The left samples are overwritten before they have been moved.
kernel void swizzle(global const float8* in, global float8* swapped, global float8* planar,
                    global float4* folded, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const float8 block = in[i];
    float8 turned = block;
    turned.even = turned.odd;
    turned.odd = turned.even;
    swapped[i] = turned;  // draws: wrong-output
    planar[i] = (float8)(block.even, block.odd);
    folded[i] = block.lo + block.hi;
  }
}
