// One work-item draws the whole picture, pixel after pixel.
kernel void mandelbrot(global uint* counts, uint width, uint height, float left, float top,
                       float spacing, uint limit) {
  if (get_global_id(0) != 0 || get_global_id(1) != 0) {
    return;
  }
  for (uint y = 0; y < height; ++y) {  // draws: over-budget
    for (uint x = 0; x < width; ++x) {
      const float2 c = (float2)(left + x * spacing, top - y * spacing);
      float2 z = 0.0f;
      uint steps = 0;
      while (steps < limit && z.x * z.x + z.y * z.y <= 4.0f) {
        z = (float2)(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y) + c;
        ++steps;
      }
      counts[y * width + x] = steps;
    }
  }
}
