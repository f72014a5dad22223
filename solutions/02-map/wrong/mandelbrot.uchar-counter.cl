// A uchar counter wraps around before it reaches a limit above 255.
kernel void mandelbrot(global uint* counts, uint width, uint height, float left, float top,
                       float spacing, uint limit) {
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  if (x < width && y < height) {
    const float c_real = left + x * spacing, c_imaginary = top - y * spacing;
    float real = 0.0f, imaginary = 0.0f;
    uchar steps = 0;
    while (steps < limit && real * real + imaginary * imaginary <= 4.0f) {  // draws: timeout
      const float next_real = real * real - imaginary * imaginary + c_real;
      imaginary = 2.0f * real * imaginary + c_imaginary;
      real = next_real;
      ++steps;
    }
    counts[y * width + x] = steps;
  }
}
