#define KIND_ZERO 0
#define KIND_FINITE 1
#define KIND_INFINITE 2
#define KIND_NAN 3

#define FRACTION_BITS 23
#define EXPONENT_MASK 0xFFu

// For each lane of in[i], with i below n, sets the same lane of
//   cleaned[i]    to the value if it is finite, and otherwise to fallback
//   kinds[i]      to 0 for a zero, 1 for any other finite value, 2 for an infinity, 3 for a NaN
//   exponents[i]  to bits 23 to 30 of the value, as a number from 0 to 255
// There is one work-item for each i, rounded up to whole work-groups.
kernel void classify_floats(global const float4* in, global float4* cleaned, global int4* kinds,
                            global uint4* exponents, float fallback, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const float4 value = in[i];
    cleaned[i] = select((float4)(fallback), value, isfinite(value));

    int4 kind = (int4)(KIND_FINITE);
    kind = select(kind, (int4)(KIND_ZERO), value == 0.0f);
    kind = select(kind, (int4)(KIND_INFINITE), isinf(value));
    kind = select(kind, (int4)(KIND_NAN), isnan(value));
    kinds[i] = kind;

    // The mask takes off the sign bit, which the shift leaves just above the exponent.
    exponents[i] = (as_uint4(value) >> FRACTION_BITS) & EXPONENT_MASK;
  }
}
