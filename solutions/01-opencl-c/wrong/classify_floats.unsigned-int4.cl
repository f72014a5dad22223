// "unsigned int4" is no type. Its name is uint4.
kernel void classify_floats(global const float4* in, global float4* cleaned, global int4* kinds,
                            global uint4* exponents, float fallback, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const float4 value = in[i];
    cleaned[i] = select((float4)(fallback), value, isfinite(value));
    kinds[i] = -((value != 0.0f) + isinf(value) + 2 * isnan(value));
    const unsigned int4 bits = as_uint4(value);  // draws: build-error
    exponents[i] = (bits >> 23) & 0xFFu;
  }
}
