// Does only the up-sweep of Blelloch's scan. Sets out[i] to what its cell holds after the up-sweep,
// for each i below n. Sums wrap around.
// The group size is a power of two. A group owns a block of two values for each work-item, and
// scratch is as long as a block. The last block may reach beyond n.
kernel void warm_up_sweep(global const uint* in, global uint* out, uint n, local uint* scratch) {
  // TODO
}
