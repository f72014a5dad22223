// Pixel (x, y) stands for the complex number c = (left + x * spacing) + (top - y * spacing) i.
// Starting from z = 0, a step replaces z with z * z + c. Steps are taken while |z| is at most 2 and
// fewer than limit have been taken. The number of steps goes to counts, which has height rows of
// width cells.
// There is one work-item for each pixel, rounded up to whole work-groups of 16 by 16.
kernel void mandelbrot(global uint* counts, uint width, uint height, float left, float top,
                       float spacing, uint limit) {
  // TODO
}
