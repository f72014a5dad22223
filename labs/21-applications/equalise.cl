// Adds 1 to counts[level] for each pixel of in. The 256 counts start at 0.
// The launch covers the picture with groups of 16 by 16, dimension 0 along a row.
kernel void count_levels(global const uchar* in, uint width, uint height, global uint* counts) {
  // TODO
}

// Sets table[level] to 255 * at_most / pixels, rounded down, where at_most is the sum of counts[0]
// to counts[level]. The launch is one group of 256 work-items.
kernel void make_table(global const uint* counts, uint pixels, global uchar* table) {
  // TODO
}

// Sets each pixel of out to the table's entry for the same pixel of in.
// The launch covers the picture with groups of 16 by 16, dimension 0 along a row.
kernel void apply_table(global const uchar* in, global const uchar* table, uint width, uint height,
                        global uchar* out) {
  // TODO
}
