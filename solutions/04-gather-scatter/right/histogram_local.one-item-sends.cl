// One work-item clears the group's bins and sends them; all of them count.
kernel void histogram_local(global const uchar* data, uint n, global uint* bins) {
  local uint counts[256];
  const bool leader = get_local_id(0) == 0;
  for (int bin = 0; leader && bin < 256; ++bin) {
    counts[bin] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint i = get_global_id(0); i < n; i += get_global_size(0)) {
    atomic_inc(counts + data[i]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = 0; leader && bin < 256; ++bin) {
    if (counts[bin] > 0) {
      atomic_add(bins + bin, counts[bin]);
    }
  }
}
