// With no saturation, 256 becomes 0 and -1 becomes 255.
kernel void convert_pixels(global const uchar4* in, global uchar4* out, float gain, float bias,
                           uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const float4 adjusted = gain * convert_float4(in[i]) + bias;
    out[i] = convert_uchar4(convert_int4_rte(adjusted));  // draws: wrong-output
  }
}
