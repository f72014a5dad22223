// The tile is declared inside an if. A local array belongs in the outermost block of a kernel.
kernel void transpose(global const float* in, global float* out, uint width, uint height) {
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  if (x < width && y < height) {
    local float tile[16][17];  // draws: build-error
    tile[get_local_id(1)][get_local_id(0)] = in[y * width + x];
    out[x * height + y] = tile[get_local_id(1)][get_local_id(0)];
  }
}
