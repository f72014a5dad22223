// The coordinates are unsigned, so max(x - 1, 0) is 4294967295 at the left border.
kernel void median3x3(global const uchar* in, global uchar* out, uint width, uint height) {
  const uint x = get_global_id(0);
  const uint y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }
  const uint columns[3] = {max(x - 1, 0u), x, min(x + 1, width - 1)};
  const uint rows[3] = {max(y - 1, 0u), y, min(y + 1, height - 1)};
  uchar window[9];
  for (int i = 0; i < 9; ++i) {
    window[i] = in[rows[i / 3] * width + columns[i % 3]];  // draws: out-of-bounds
  }
  for (int pass = 0; pass < 5; ++pass) {
    for (int i = 0; i < 8 - pass; ++i) {
      const uchar lower = min(window[i], window[i + 1]);
      window[i + 1] = max(window[i], window[i + 1]);
      window[i] = lower;
    }
  }
  out[y * width + x] = window[4];  // draws: wrong-output
}
