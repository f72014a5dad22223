// round takes ties away from zero, not to the even neighbour.
kernel void convert_pixels(global const uchar4* in, global uchar4* out, float gain, float bias,
                           uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const float4 adjusted = gain * convert_float4(in[i]) + bias;
    out[i] = convert_uchar4_sat(round(adjusted));  // draws: wrong-output
  }
}
