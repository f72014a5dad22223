// Sets out[i] to the sum of the five values from in[i - 2] to in[i + 2], for each i below n.
// An index below 0 or above n - 1 is clamped. Sums wrap around.
// There is one work-item for each i, rounded up to whole work-groups of 2 to 256 work-items.
kernel void warm_up_halo(global const uint* in, global uint* out, uint n) {
  // TODO
}
