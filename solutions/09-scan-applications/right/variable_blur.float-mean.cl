// Scans that read their last cell back, the radius read four times, and a mean in floats.
#define AT(x, y) ((y) * w + (x))

__kernel void sum_rows(__global const uchar* in, __global uint* sat, uint w, uint h) {
  int y = get_global_id(0);
  if (y < h)
    for (int x = 0; x < w; x++) sat[AT(x, y)] = in[AT(x, y)] + (x ? sat[AT(x - 1, y)] : 0);
}

__kernel void sum_columns(__global uint* sat, uint w, uint h) {
  int x = get_global_id(0);
  if (x < w)
    for (int y = 1; y < h; y++) sat[AT(x, y)] += sat[AT(x, y - 1)];
}

long lookup(__global const uint* sat, uint w, int x, int y) {
  return min(x, y) < 0 ? 0 : sat[AT(x, y)];
}

__kernel void variable_blur(__global const uint* sat, __global const uchar* r, __global uchar* out,
                            uint w, uint h) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x >= w || y >= h) return;
  int x0 = clamp(x - r[AT(x, y)], 0, (int)w - 1), x1 = clamp(x + r[AT(x, y)], 0, (int)w - 1);
  int y0 = clamp(y - r[AT(x, y)], 0, (int)h - 1), y1 = clamp(y + r[AT(x, y)], 0, (int)h - 1);
  long sum = lookup(sat, w, x1, y1) + lookup(sat, w, x0 - 1, y0 - 1) - lookup(sat, w, x0 - 1, y1) -
             lookup(sat, w, x1, y0 - 1);
  out[AT(x, y)] = convert_uchar_sat_rte((float)sum / ((x1 - x0 + 1) * (y1 - y0 + 1)));
}
