// convert_ keeps the value and changes the bits, where the bits were wanted.
kernel void classify_floats(global const float4* in, global float4* cleaned, global int4* kinds,
                            global uint4* exponents, float fallback, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const float4 value = in[i];
    cleaned[i] = select((float4)(fallback), value, isfinite(value));
    kinds[i] = -((value != 0.0f) + isinf(value) + 2 * isnan(value));
    exponents[i] = (convert_uint4_sat(value) >> 23) & 0xFFu;  // draws: wrong-output
  }
}
