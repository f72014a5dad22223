// Writes counts[i] copies of values[i] to out, starting at cell offsets[i], for each i below n.
// A count may be 0, and offsets[i] is the sum of the counts before i.
// There is one work-item for each i, rounded up to whole work-groups.
kernel void amplify(global const uint* values, global const uint* counts,
                    global const uint* offsets, global uint* out, uint n) {
  // TODO
}
