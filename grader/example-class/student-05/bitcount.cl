kernel void bitcount(global const uint* in, global uint* out, uint n) {
  uint id = get_global_id(0);
  if (id >= n) return;
  int value = in[id];
  uint count = 0;
  while (value != 0) {
    count += value & 1;
    value >>= 1;
  }
  out[id] = count;
}
