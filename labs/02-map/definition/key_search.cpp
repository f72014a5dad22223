#include "exercise/exercise.hpp"

namespace gpulab::labs::key_search {

#include "../../../kernels/toy_cipher.h"

constexpr uint no_key = 0xFFFFFFFF;

/// A case's parameter: where among the keys to be tried the secret one lies.
enum Place : uint { anywhere, at_start, at_end, just_beyond };

void prepare(Trial& trial) {
  const uint n = trial.shape().n;
  Random& random = trial.random();
  const uint first_key = n < TOY_KEY_COUNT ? random.between(1, TOY_KEY_COUNT - n - 1) : 0;
  const std::array<uint, 4> positions{random.between(n / 2, n - 1), 0, n - 1, n};
  const uint secret = first_key + positions.at(trial.shape().parameter);

  // Now and then a second key fits a block by chance. Another block is then drawn.
  uint plain = 0;
  uint cipher = 0;
  for (bool ambiguous = true; ambiguous;) {
    plain = random.bits();
    cipher = toy_encrypt(plain, secret);
    ambiguous = false;
    for (uint key = first_key; key < first_key + n; ++key) {
      ambiguous = ambiguous || (key != secret && toy_encrypt(plain, key) == cipher);
    }
  }

  const BufferId found = trial.updated(std::vector{no_key});
  trial.launch(cover(n, trial.shape().group), {plain, cipher, first_key, n, found});
  trial.expect(found, std::vector{secret < first_key + n ? secret : no_key});
}

std::vector<CaseGroup> cases(Random& random) {
  const uint several = random.between(5, 9);
  const uint prime = random.prime_near(300, 400);
  return {
      {"one group", {{.n = 2, .group = 2}, {.n = 8, .group = 8}, {.n = 256, .group = 256}}},
      {"many groups", {{.n = 4 * several, .group = 4}, {.n = 192, .group = 64}}},
      {"ragged sizes", {{.n = 1, .group = 4}, {.n = 7, .group = 4}, {.n = prime, .group = 128}}},
      {"ends of the range",
       {{.n = 6, .group = 4, .parameter = at_start},
        {.n = 6, .group = 4, .parameter = at_end},
        {.n = 6, .group = 4, .parameter = just_beyond},
        {.n = 65, .group = 64, .parameter = at_end},
        {.n = 63, .group = 64, .parameter = just_beyond}}},
      {"every key", {{.n = TOY_KEY_COUNT, .group = 256}}},
  };
}

Exercise define() {
  return {
      .step = 4,
      .title = "Break a toy cipher by trying every key",
      .kernels = {"kernel void key_search(uint plain, uint cipher, uint first_key, uint n, global "
                  "uint* found)"},
      .cases = cases,
      .prepare = prepare,
      .sample = {.n = 10, .group = 4},
      .hints = {"The kernel needs no loop. Each work-item computes its one key from first_key and "
                "its id.",
                "All work-items share the one cell of found. If a work-item that fails also writes "
                "there, it can overwrite the answer.",
                "No buffer is indexed by the id, but you still need the guard. Without it, a spare "
                "work-item tries a key outside the range."},
  };
}

}  // namespace gpulab::labs::key_search
