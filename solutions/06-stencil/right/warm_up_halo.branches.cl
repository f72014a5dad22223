// Each work-item loads its own value, and the first two also load the halo.
kernel void warm_up_halo(global const uint* in, global uint* out, uint n) {
  local uint tile[260];
  const int i = get_global_id(0);
  const int item = get_local_id(0);
  const int size = get_local_size(0);
  const int last = n - 1;
  tile[item + 2] = in[min(i, last)];
  if (item < 2) {
    tile[item] = in[clamp(i - 2, 0, last)];
    tile[item + size + 2] = in[min(i + size, last)];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i <= last) {
    out[i] = tile[item] + tile[item + 1] + tile[item + 2] + tile[item + 3] + tile[item + 4];
  }
}
