// Adds before it doubles.
kernel void new_exercise(global const uint* in, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    out[i] = 2 * (in[i] + 1);  // draws: wrong-output
  }
}
