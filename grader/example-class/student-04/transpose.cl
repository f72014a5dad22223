kernel void transpose(global const float* in, global float* out, uint width, uint height) {
  uint column = get_global_id(0);
  uint row = get_global_id(1);
  if (column < width && row < height) {
    out[column * width + row] = in[row * width + column];
  }
}
