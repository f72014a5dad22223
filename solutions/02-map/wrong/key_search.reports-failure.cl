// Work-items that fail write too, and may overwrite the answer.
#include "toy_cipher.h"

kernel void key_search(uint plain, uint cipher, uint first_key, uint n, global uint* found) {
  const size_t i = get_global_id(0);
  if (i < n) {
    const uint key = first_key + i;
    found[0] = toy_encrypt(plain, key) == cipher ? key : UINT_MAX;  // draws: race
  }
}
