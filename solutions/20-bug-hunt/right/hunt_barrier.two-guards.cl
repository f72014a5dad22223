// The barrier stands in the kernel, between two guards.
kernel void hunt_barrier(global const uint* in, global uint* out, uint n, local uint* scratch) {
  const uint i = get_global_id(0);
  const uint item = get_local_id(0);
  const uint length = min((uint)get_local_size(0), n - (i - item));
  if (i < n) {
    scratch[item] = in[i];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (i < n) {
    out[i] = scratch[length - 1 - item];
  }
}
