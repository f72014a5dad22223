#include "exercise/values.hpp"

#include <bit>

namespace gpulab {
namespace {

template <class T, std::size_t Count>
T one_of(Random& random, const std::array<T, Count>& choices) {
  return choices[random.between(0, Count - 1)];
}

float draw_float(Random& random, Data data) {
  switch (data) {
    case Data::small:
      return static_cast<float>(random.between(0, 18)) - 9.0F;
    case Data::positive:
      return random.real(0.5F, 100.0F);
    case Data::negative:
      return random.real(-100.0F, -0.5F);
    case Data::extreme: {
      constexpr std::array scales{0.0F, 1e-15F, -1e-15F, 1.0F, -1.0F, 1e8F, 1e15F, -1e15F};
      const float scale = one_of(random, scales);
      return scale * random.real(0.5F, 1.0F);
    }
    default:
      return random.real(-100.0F, 100.0F);
  }
}

uint draw_integer(Random& random, std::size_t size, Data data) {
  const uint top_bit = 1U << (8 * size - 1);
  switch (data) {
    case Data::small:
      return random.between(1, 9);
    case Data::positive:
      return random.between(1, top_bit - 1);
    case Data::negative:
      return random.bits() | top_bit;
    case Data::extreme:
      return one_of(random, std::array{0U, 1U, top_bit - 1, top_bit, ~1U, ~0U, ~0U});
    default:
      return random.bits();
  }
}

}  // namespace

Bytes draw_values(Random& random, Element element, Data data, std::size_t count) {
  const std::size_t size = size_of(element);
  const auto draw = [&] {
    return element == Element::f32 ? std::bit_cast<uint>(draw_float(random, data))
                                   : draw_integer(random, size, data);
  };
  const uint common = draw();
  const uint rare = draw();
  const auto repeat = [&] { return random.between(0, 15) == 0 ? rare : common; };

  if (data == Data::repeated) {
    return filled_with(element, count, repeat);
  }
  // Nearly all large cases are of this kind, so it has loops with no choice in them.
  if (data == Data::random) {
    return element == Element::f32
               ? filled_with(element, count,
                             [&] { return std::bit_cast<uint>(random.real(-100.0F, 100.0F)); })
               : filled_with(element, count, [&] { return random.bits(); });
  }
  return filled_with(element, count, draw);
}

}  // namespace gpulab
