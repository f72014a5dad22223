// Swizzles on the left of assignments, and shuffle.
kernel void swizzle(global const float8* in, global float8* swapped, global float8* planar,
                    global float4* folded, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    swapped[i].even = in[i].odd;
    swapped[i].odd = in[i].even;
    planar[i] = shuffle(in[i], (uint8)(0, 2, 4, 6, 1, 3, 5, 7));
    float4 sum;
    sum.xy = in[i].s01 + in[i].s45;
    sum.zw = in[i].lo.hi + in[i].hi.hi;
    folded[i] = sum;
  }
}
