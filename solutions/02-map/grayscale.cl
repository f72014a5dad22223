// Alpha has no part in brightness.
#define LUMA_WEIGHTS (float4)(0.299f, 0.587f, 0.114f, 0.0f)

// Sets each pixel of out to 0.299 * red + 0.587 * green + 0.114 * blue of the same pixel of in,
// rounded. in has red, green, blue and alpha in its lanes; both have height rows of width pixels.
// There is one work-item for each pixel, rounded up to whole work-groups of 16 by 16.
kernel void grayscale(global const uchar4* in, global uchar* out, uint width, uint height) {
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  if (x < width && y < height) {
    const size_t pixel = y * width + x;
    const float4 colour = convert_float4(in[pixel]);
    out[pixel] = convert_uchar_sat_rte(dot(colour, LUMA_WEIGHTS));
  }
}
