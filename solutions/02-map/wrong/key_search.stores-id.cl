// The work-item's id is stored, which is the key only if first_key is 0.
#include "toy_cipher.h"

kernel void key_search(uint plain, uint cipher, uint first_key, uint n, global uint* found) {
  const size_t i = get_global_id(0);
  if (i < n) {
    if (toy_encrypt(plain, first_key + i) == cipher) {
      found[0] = i;  // draws: wrong-output
    }
  }
}
