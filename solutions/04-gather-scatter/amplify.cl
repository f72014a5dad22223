// Writes counts[i] copies of values[i] to out, starting at cell offsets[i], for each i below n.
// A count may be 0, and offsets[i] is the sum of the counts before i.
// There is one work-item for each i, rounded up to whole work-groups.
kernel void amplify(global const uint* values, global const uint* counts,
                    global const uint* offsets, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const uint value = values[i];
    const uint count = counts[i];
    // The offsets give each work-item a range that no other one uses.
    global uint* run = out + offsets[i];
    for (uint copy = 0; copy < count; ++copy) {
      run[copy] = value;
    }
  }
}
