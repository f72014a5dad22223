// Work-item 0 converts all the pixels while the others stand idle.
kernel void convert_pixels(global const uchar4* in, global uchar4* out, float gain, float bias,
                           uint n) {
  if (get_global_id(0) != 0) {
    return;
  }
  for (uint i = 0; i < n; ++i) {  // draws: over-budget
    out[i] = convert_uchar4_sat_rte(gain * convert_float4(in[i]) + bias);
  }
}
