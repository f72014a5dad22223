// Work-item 0 classifies all the vectors while the others stand idle.
kernel void classify_floats(global const float4* in, global float4* cleaned, global int4* kinds,
                            global uint4* exponents, float fallback, uint n) {
  if (get_global_id(0) != 0) {
    return;
  }
  for (uint i = 0; i < n; ++i) {  // draws: over-budget
    const float4 value = in[i];
    cleaned[i] = select((float4)(fallback), value, isfinite(value));
    kinds[i] = -((value != 0.0f) + isinf(value) + 2 * isnan(value));
    exponents[i] = (as_uint4(value) >> 23) & 0xFF;
  }
}
