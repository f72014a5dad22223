#include "exercise/cases.hpp"

#include <algorithm>

namespace gpulab {

std::vector<CaseGroup> linear_cases(Random& random, const LinearOptions& options) {
  const auto sized = [&](uint length, uint group, Data data) {
    const uint n = std::min(length, options.large);
    return Case{.n = n, .group = group, .data = data, .simulated = n <= options.simulated_up_to};
  };
  const auto whole = [&](uint groups, uint group, Data data, int surplus = 0) {
    return sized(groups * group * options.per_item + static_cast<uint>(surplus), group, data);
  };
  const uint several = random.between(5, 9);
  const uint small_prime = random.prime_near(37, 61);
  const uint medium_prime = random.prime_near(300, 400);
  const uint big_prime = random.prime_near(5000, 9000);
  const uint large = options.large - random.between(0, options.large / 64);

  return {
      {"one group",
       {whole(1, 2, Data::small), whole(1, 4, Data::small), whole(1, 8, Data::small),
        whole(1, 32, Data::random), whole(1, 64, Data::small), whole(1, 128, Data::random),
        whole(1, 256, Data::random)}},
      {"many groups",
       {whole(2, 4, Data::small), whole(several, 2, Data::small), whole(several, 16, Data::random),
        whole(3, 64, Data::random), whole(2, 256, Data::small), whole(300, 32, Data::random)}},
      {"ragged sizes",
       {sized(1, 4, Data::small), sized(2, 8, Data::small), whole(1, 8, Data::small, -1),
        whole(1, 4, Data::small, 1), whole(2, 4, Data::negative, 3), sized(1, 64, Data::random),
        whole(1, 64, Data::random, -1), whole(1, 64, Data::random, 1),
        whole(1, 256, Data::random, 1), sized(small_prime, 16, Data::random),
        sized(medium_prime, 128, Data::positive), sized(big_prime, 64, Data::random)}},
      {"extreme values",
       {whole(1, 8, Data::extreme), whole(1, 8, Data::negative), whole(2, 32, Data::positive),
        whole(2, 16, Data::negative, -3), whole(5, 64, Data::repeated),
        whole(3, 32, Data::extreme, 5), whole(9, 256, Data::repeated)}},
      {"large", {sized(large | 1U, 256, Data::random), sized(large / 8 + 1, 32, Data::repeated)}},
  };
}

std::vector<CaseGroup> grid_cases(Random& random, const GridOptions& options) {
  const auto shaped = [&](uint width, uint height, Data data) {
    const bool fits = volume(cover_2d(width, height).global) <= options.simulated_up_to;
    return Case{.n = width, .height = height, .data = data, .simulated = fits};
  };
  const uint narrow = random.between(5, 9);
  const uint prime = random.prime_near(19, 29);
  const uint wide_prime = random.prime_near(67, 97);
  const uint large_width = (options.large_side + random.between(8, 40)) | 1U;
  const uint large_height = (options.large_side - random.between(8, 40)) | 1U;

  return {
      {"one group",
       {shaped(1, 1, Data::small), shaped(2, 1, Data::small), shaped(3, 2, Data::small),
        shaped(4, narrow, Data::small), shaped(16, 15, Data::random)}},
      {"many groups",
       {shaped(32, 16, Data::small), shaped(16, 32, Data::random), shaped(48, 32, Data::random),
        shaped(64, 112, Data::random)}},
      {"ragged sizes",
       {shaped(1, 18, Data::small), shaped(17, 3, Data::small), shaped(prime, 17, Data::random),
        shaped(15, 33, Data::random), shaped(wide_prime, 47, Data::random)}},
      {"extreme values",
       {shaped(narrow, 4, Data::extreme), shaped(7, 10, Data::negative),
        shaped(11, 6, Data::repeated), shaped(35, 50, Data::positive),
        shaped(52, 37, Data::extreme), shaped(41, 70, Data::repeated)}},
      {"large", {shaped(large_width, large_height, Data::random)}},
  };
}

}  // namespace gpulab
