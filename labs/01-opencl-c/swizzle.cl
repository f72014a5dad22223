// in[i] is a block of stereo sound, L0 R0 L1 R1 L2 R2 L3 R3. For each i below n:
//   swapped[i] is R0 L0 R1 L1 R2 L2 R3 L3
//   planar[i]  is L0 L1 L2 L3 R0 R1 R2 R3
//   folded[i]  is L0+L2 R0+R2 L1+L3 R1+R3
// There is one work-item for each block, rounded up to whole work-groups.
kernel void swizzle(global const float8* in, global float8* swapped, global float8* planar,
                    global float4* folded, uint n) {
  // TODO
}
