// The spare work-items try keys beyond the range.
#include "toy_cipher.h"

kernel void key_search(uint plain, uint cipher, uint first_key, uint n, global uint* found) {
  const uint key = first_key + get_global_id(0);
  if (toy_encrypt(plain, key) == cipher) {
    found[0] = key;  // draws: wrong-output
  }
}
