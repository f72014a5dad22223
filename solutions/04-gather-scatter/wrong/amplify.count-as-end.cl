// Takes the count for the cell at which the run ends.
kernel void amplify(global const uint* values, global const uint* counts,
                    global const uint* offsets, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    for (uint cell = offsets[i]; cell < counts[i]; ++cell) {
      out[cell] = values[i];  // draws: unwritten-output
    }
  }
}
