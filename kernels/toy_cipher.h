// A cipher for key_search to break. It scrambles well enough for that, and protects nothing.
// The exercise's definition includes this file too, so it must stay both OpenCL C and C++.

enum { TOY_KEY_COUNT = 1 << 20, TOY_ROUNDS = 4 };

// Encrypts a block of 32 bits with a key below TOY_KEY_COUNT.
static inline uint toy_encrypt(uint block, uint key) {
  for (uint done = 0; done < TOY_ROUNDS; ++done) {
    // The product carries low bits upwards, and the shift brings high bits down again.
    block = (block ^ (key + done)) * 0x2C9277B5U;
    block ^= block >> 15U;
  }
  return block;
}
