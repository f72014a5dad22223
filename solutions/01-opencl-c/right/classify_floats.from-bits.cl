// Everything from the bits, with the conditional operator on vectors.
kernel void classify_floats(global const float4* in, global float4* cleaned, global int4* kinds,
                            global uint4* exponents, float fallback, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    uint4 magnitude = as_uint4(in[i]) & 0x7FFFFFFFu;
    exponents[i] = magnitude >> 23;
    kinds[i] = -((magnitude > 0u) + (magnitude >= 0x7F800000u) + (magnitude > 0x7F800000u));
    cleaned[i] = magnitude < 0x7F800000u ? in[i] : (float4)fallback;
  }
}
