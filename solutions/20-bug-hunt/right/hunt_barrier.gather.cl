// Reads the partner's value from global memory, and needs no barrier.
kernel void hunt_barrier(global const uint* in, global uint* out, uint n, local uint* scratch) {
  const uint i = get_global_id(0);
  const uint item = get_local_id(0);
  const uint length = min((uint)get_local_size(0), n - (i - item));
  if (i < n) {
    out[i] = in[i - item + length - 1 - item];
  }
}
