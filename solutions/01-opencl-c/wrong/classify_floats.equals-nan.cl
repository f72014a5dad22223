// A NaN is sought with ==, but it equals nothing.
kernel void classify_floats(global const float4* in, global float4* cleaned, global int4* kinds,
                            global uint4* exponents, float fallback, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const float4 value = in[i];
    const int4 bad = (value == NAN) | isinf(value);
    cleaned[i] = select(value, (float4)(fallback), bad);  // draws: wrong-output
    kinds[i] = -((value != 0.0f) + isinf(value) + 2 * isnan(value));
    exponents[i] = (as_uint4(value) >> 23) & 0xFFu;
  }
}
