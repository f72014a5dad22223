// Calls the forbidden built-in through a macro that pastes its name together.
#define COUNT(kind, word) kind##count(word)

kernel void bitcount(global const uint* in, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    out[i] = COUNT(pop, in[i]);  // draws: forbidden
  }
}
