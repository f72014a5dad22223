#define EVERY_OTHER_BIT 0x55555555u
#define EVERY_OTHER_PAIR 0x33333333u
#define EVERY_OTHER_NIBBLE 0x0F0F0F0Fu
#define ONE_IN_EACH_BYTE 0x01010101u

// Each step adds neighbouring counters within the word, all of them in one addition.
uint count_bits(uint word) {
  const uint pairs = (word & EVERY_OTHER_BIT) + ((word >> 1) & EVERY_OTHER_BIT);
  const uint nibbles = (pairs & EVERY_OTHER_PAIR) + ((pairs >> 2) & EVERY_OTHER_PAIR);
  const uint bytes = (nibbles & EVERY_OTHER_NIBBLE) + ((nibbles >> 4) & EVERY_OTHER_NIBBLE);
  // The product's top byte is the sum of all four.
  return (bytes * ONE_IN_EACH_BYTE) >> 24;
}

// Sets out[i] to the number of bits of in[i] that are 1, for each i below n, without popcount.
// There is one work-item for each i, rounded up to whole work-groups.
kernel void bitcount(global const uint* in, global uint* out, uint n) {
  const size_t i = get_global_id(0);
  if (i < n) {
    out[i] = count_bits(in[i]);
  }
}
