// A textbook bubble sort of all nine, with branches for the border.
__kernel void median3x3(__global const unsigned char* src, __global unsigned char* dst,
                        const unsigned int w, const unsigned int h) {
  int x = get_global_id(0), y = get_global_id(1);
  if (x < (int)w && y < (int)h) {
    int v[9], count = 0;
    for (int j = y - 1; j <= y + 1; j++)
      for (int i = x - 1; i <= x + 1; i++) {
        int cx = i < 0 ? 0 : i >= (int)w ? w - 1 : i;
        int cy = j < 0 ? 0 : j >= (int)h ? h - 1 : j;
        v[count++] = src[cy * w + cx];
      }
    for (int a = 0; a < 9; a++)
      for (int b = 0; b < 8; b++)
        if (v[b] > v[b + 1]) {
          int t = v[b];
          v[b] = v[b + 1];
          v[b + 1] = t;
        }
    dst[y * w + x] = (unsigned char)v[4];
  }
}
