// Sets out to the RGBA picture in, rotated anticlockwise about its centre by the angle that has
// this cosine and sine. Each pixel copies the pixel of in that its centre comes from, or is (0, 0,
// 0, 255) if there is none. The handout has the formulas.
// There is one work-item for each pixel, rounded up to whole work-groups of 16 by 16.
kernel void rotate_image(global const uchar4* in, global uchar4* out, uint width, uint height,
                         float cosine, float sine) {
  // TODO
}
