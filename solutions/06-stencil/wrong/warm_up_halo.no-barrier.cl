// Reads the tile while other work-items still load it.
kernel void warm_up_halo(global const uint* in, global uint* out, uint n) {
  local uint tile[256 + 4];
  const int i = get_global_id(0);
  const int item = get_local_id(0);
  const int size = get_local_size(0);
  for (int cell = item; cell < size + 4; cell += size) {
    tile[cell] = in[clamp(i - item - 2 + cell, 0, (int)n - 1)];
  }
  if (i < (int)n) {
    uint sum = 0;
    for (int cell = item; cell <= item + 4; ++cell) {
      sum += tile[cell];  // draws: race
    }
    out[i] = sum;
  }
}
