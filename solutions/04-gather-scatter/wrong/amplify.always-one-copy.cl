// Writes one copy before it looks at the count. An empty run's offset may lie beyond out.
kernel void amplify(global const uint* values, global const uint* counts,
                    global const uint* offsets, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const uint value = values[i];
    const uint count = counts[i];
    global uint* run = out + offsets[i];
    run[0] = value;  // draws: out-of-bounds
    for (uint copy = 1; copy < count; ++copy) {
      run[copy] = value;
    }
  }
}
