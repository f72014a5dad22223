// Leaves out the pixels of the level itself.
kernel void count_levels(global const uchar* in, uint width, uint height, global uint* counts) {
  const uint x = get_global_id(0);
  const uint y = get_global_id(1);
  if (x < width && y < height) {
    atomic_inc(&counts[in[y * width + x]]);
  }
}

kernel void make_table(global const uint* counts, uint pixels, global uchar* table) {
  const uint level = get_global_id(0);
  uint at_most = 0;
  for (uint other = 0; other < level; ++other) {
    at_most += counts[other];
  }
  table[level] = 255 * at_most / pixels;  // draws: wrong-output
}

kernel void apply_table(global const uchar* in, global const uchar* table, uint width, uint height,
                        global uchar* out) {
  const uint x = get_global_id(0);
  const uint y = get_global_id(1);
  if (x < width && y < height) {
    const uint pixel = y * width + x;
    out[pixel] = table[in[pixel]];
  }
}
