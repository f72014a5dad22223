// Work-item 0 tries all the keys, one after another.
#include "toy_cipher.h"

kernel void key_search(uint plain, uint cipher, uint first_key, uint n, global uint* found) {
  if (get_global_id(0) != 0) {
    return;
  }
  for (uint i = 0; i < n; ++i) {  // draws: over-budget
    if (toy_encrypt(plain, first_key + i) == cipher) {
      found[0] = first_key + i;
    }
  }
}
