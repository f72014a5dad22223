// A loop over keys, and an atomic that would also cope with several that fit.
#include "toy_cipher.h"

kernel void key_search(uint plain, uint cipher, uint first_key, uint n, global uint* found) {
  for (uint key = first_key + get_global_id(0); key < first_key + n; key += get_global_size(0)) {
    if (toy_encrypt(plain, key) == cipher) atomic_min(found, key);
  }
}
