// One work-item finds the medians of all the pixels of its group.
uchar pixel_at(global const uchar* in, int x, int y, int width, int height) {
  return in[clamp(y, 0, height - 1) * width + clamp(x, 0, width - 1)];
}

kernel void median3x3(global const uchar* in, global uchar* out, uint width, uint height) {
  if (get_local_id(0) != 0 || get_local_id(1) != 0) {
    return;
  }
  const int left = get_group_id(0) * 16;
  const int top = get_group_id(1) * 16;
  for (int y = top; y < min(top + 16, (int)height); ++y) {  // draws: over-budget
    for (int x = left; x < min(left + 16, (int)width); ++x) {
      uchar sorted[9];
      for (int count = 0; count < 9; ++count) {
        const uchar value = pixel_at(in, x + count % 3 - 1, y + count / 3 - 1, width, height);
        int place = count;
        for (; place > 0 && sorted[place - 1] > value; --place) {
          sorted[place] = sorted[place - 1];
        }
        sorted[place] = value;
      }
      out[y * width + x] = sorted[4];
    }
  }
}
