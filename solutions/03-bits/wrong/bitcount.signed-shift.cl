// Shifts a signed word until it is 0. A negative one fills up with ones and stays at -1.
kernel void bitcount(global const uint* in, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    int word = in[i];
    uint count = 0;
    while (word != 0) {  // draws: timeout
      count += word & 1;
      word >>= 1;
    }
    out[i] = count;
  }
}
