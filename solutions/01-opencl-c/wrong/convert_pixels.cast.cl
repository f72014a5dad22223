// A cast cannot turn one vector type into another.
kernel void convert_pixels(global const uchar4* in, global uchar4* out, float gain, float bias,
                           uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const float4 adjusted = gain * (float4)in[i] + bias;  // draws: build-error
    out[i] = convert_uchar4_sat_rte(adjusted);
  }
}
