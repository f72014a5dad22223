// For each lane of in[i], with i below n, sets the same lane of
//   cleaned[i]    to the value if it is finite, and otherwise to fallback
//   kinds[i]      to 0 for a zero, 1 for any other finite value, 2 for an infinity, 3 for a NaN
//   exponents[i]  to bits 23 to 30 of the value, as a number from 0 to 255
// There is one work-item for each i, rounded up to whole work-groups.
kernel void classify_floats(global const float4* in, global float4* cleaned, global int4* kinds,
                            global uint4* exponents, float fallback, uint n) {
  // TODO
}
