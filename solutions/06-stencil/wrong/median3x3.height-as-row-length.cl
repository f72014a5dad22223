// The index of a neighbour takes the height for the length of a row.
kernel void median3x3(global const uchar* in, global uchar* out, uint width, uint height) {
  const int x = get_global_id(0);
  const int y = get_global_id(1);
  if (x >= width || y >= height) {
    return;
  }
  uchar window[9];
  for (int i = 0; i < 9; ++i) {
    const int column = clamp(x + i % 3 - 1, 0, (int)width - 1);
    const int row = clamp(y + i / 3 - 1, 0, (int)height - 1);
    window[i] = in[row * height + column];  // draws: out-of-bounds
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
