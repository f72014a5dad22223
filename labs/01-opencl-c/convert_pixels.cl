// Sets each of the four channels of out[i] to gain * level + bias, where level is that channel of
// in[i]. The result is rounded to the nearest whole number, ties to even, and limited to the range
// 0 to 255.
// There is one work-item for each i below n, rounded up to whole work-groups.
kernel void convert_pixels(global const uchar4* in, global uchar4* out, float gain, float bias,
                           uint n) {
  // TODO
}
