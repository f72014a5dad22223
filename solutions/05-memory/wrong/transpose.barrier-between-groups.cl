// Copies the matrix to out and turns it there, trusting a barrier to hold back the other groups.
kernel void transpose(global const float* in, global float* out, uint width, uint height) {
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  const bool inside = x < width && y < height;
  if (inside) {
    out[y * width + x] = in[y * width + x];  // draws: race
  }
  barrier(CLK_GLOBAL_MEM_FENCE);
  const float value = inside ? out[y * width + x] : 0.0f;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (inside) {
    out[x * height + y] = value;
  }
}
