// One work-item takes the time step for the whole block.
kernel void heat3d(global const float* in, global float* out, uint width, uint height, uint depth,
                   float rate) {
  if (get_global_id(0) != 0 || get_global_id(1) != 0 || get_global_id(2) != 0) {
    return;
  }
  const uint slice = width * height;
  for (uint z = 0; z < depth; ++z) {  // draws: over-budget
    for (uint y = 0; y < height; ++y) {
      for (uint x = 0; x < width; ++x) {
        const uint i = z * slice + y * width + x;
        float heat = in[i];
        if (x > 0 && x < width - 1 && y > 0 && y < height - 1 && z > 0 && z < depth - 1) {
          const float around =
              in[i - 1] + in[i + 1] + in[i - width] + in[i + width] + in[i - slice] + in[i + slice];
          heat += rate * (around - 6.0f * heat);
        }
        out[i] = heat;
      }
    }
  }
}
