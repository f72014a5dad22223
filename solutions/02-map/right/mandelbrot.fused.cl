// fma, length, a for loop with a break, and a short cut for the disc round -1.
kernel void mandelbrot(global uint* counts, uint width, uint height, float left, float top,
                       float spacing, uint limit) {
  int px = get_global_id(0), py = get_global_id(1);
  if (px >= width || py >= height) return;
  float cr = fma(px, spacing, left), ci = fma(-py, spacing, top);
  float zr = 0, zi = 0;
  int k = (cr + 1) * (cr + 1) + ci * ci < 0.06f ? limit : 0;
  for (; k < limit; k++) {
    if (length((float2)(zr, zi)) > 2) break;
    float t = fma(zr + zi, zr - zi, cr);
    zi = fma(zr + zr, zi, ci);
    zr = t;
  }
  counts[px + py * width] = k;
}
