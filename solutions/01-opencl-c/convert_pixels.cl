// Sets each of the four channels of out[i] to gain * level + bias, where level is that channel of
// in[i]. The result is rounded to the nearest whole number, ties to even, and limited to the range
// 0 to 255.
// There is one work-item for each i below n, rounded up to whole work-groups.
kernel void convert_pixels(global const uchar4* in, global uchar4* out, float gain, float bias,
                           uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const float4 adjusted = gain * convert_float4(in[i]) + bias;
    // _sat holds the result within a uchar's range, and _rte rounds to nearest, ties to even.
    out[i] = convert_uchar4_sat_rte(adjusted);
  }
}
