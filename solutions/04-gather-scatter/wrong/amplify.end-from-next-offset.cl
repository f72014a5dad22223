// Ends a run at the next offset. The last run has none.
kernel void amplify(global const uint* values, global const uint* counts,
                    global const uint* offsets, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const uint end = offsets[i + 1];  // draws: out-of-bounds
    for (uint cell = offsets[i]; cell < end; ++cell) {
      out[cell] = values[i];
    }
  }
}
