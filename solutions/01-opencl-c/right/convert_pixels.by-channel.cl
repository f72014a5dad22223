// One channel at a time, with mad, rint and clamp.
uchar adjust(float level, float gain, float bias) {
  return (uchar)clamp(rint(mad(gain, level, bias)), 0.0f, 255.0f);
}

kernel void convert_pixels(global const uchar4* in, global uchar4* out, float gain, float bias,
                           uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    uchar4 p = in[i];
    out[i] = (uchar4)(adjust(p.x, gain, bias), adjust(p.y, gain, bias), adjust(p.z, gain, bias),
                      adjust(p.w, gain, bias));
  }
}
