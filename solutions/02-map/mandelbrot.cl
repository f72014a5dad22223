// Comparing squares spares a square root in every step.
#define ESCAPE_RADIUS_SQUARED 4.0f

// A complex number is a float2: x is the real part and y the imaginary.
uint steps_to_escape(float2 c, uint limit) {
  float2 z = (float2)(0.0f);
  uint steps = 0;
  while (steps < limit && dot(z, z) <= ESCAPE_RADIUS_SQUARED) {
    z = (float2)(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y) + c;
    ++steps;
  }
  return steps;
}

// Pixel (x, y) stands for the complex number c = (left + x * spacing) + (top - y * spacing) i.
// Starting from z = 0, a step replaces z with z * z + c. Steps are taken while |z| is at most 2 and
// fewer than limit have been taken. The number of steps goes to counts, which has height rows of
// width cells.
// There is one work-item for each pixel, rounded up to whole work-groups of 16 by 16.
kernel void mandelbrot(global uint* counts, uint width, uint height, float left, float top,
                       float spacing, uint limit) {
  const size_t x = get_global_id(0);
  const size_t y = get_global_id(1);
  if (x < width && y < height) {
    const float2 c = (float2)(left + x * spacing, top - y * spacing);
    counts[y * width + x] = steps_to_escape(c, limit);
  }
}
