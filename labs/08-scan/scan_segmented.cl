// Inclusive scan within each segment: out[i] is the sum of in from the first value of i's segment
// up to and including i, for each i below n. Sums wrap around.
// A segment starts where heads is 1, and at each group's first value. Elsewhere heads is 0.
// There is one work-item for each value, rounded up to whole work-groups. The group size is a power
// of two, and sums and flags each have two cells for each work-item.
kernel void scan_segmented(global const uint* in, global const uchar* heads, global uint* out,
                           uint n, local uint* sums, local uint* flags) {
  // TODO
}
