#include "toy_cipher.h"

// Tries the n keys from first_key upwards. If toy_encrypt(plain, key) is cipher for one of them,
// stores that key in found[0]; otherwise leaves found[0] as it is. At most one key matches.
// There is one work-item for each key, rounded up to whole work-groups.
kernel void key_search(uint plain, uint cipher, uint first_key, uint n, global uint* found) {
  const uint i = get_global_id(0);
  const uint key = first_key + i;
  // At most one work-item gets through, so the shared cell has only one writer.
  if (i < n && toy_encrypt(plain, key) == cipher) {
    found[0] = key;
  }
}
