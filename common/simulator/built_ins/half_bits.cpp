#include "simulator/built_ins/half_bits.hpp"

#include "simulator/built_ins/built_ins.hpp"

namespace gpulab::simulator {
namespace {

std::uint32_t convert_in_one_lane(const BuiltIn& built_in, std::uint32_t bits) {
  alignas(64) std::array<std::uint32_t, 2 * warp_size> file{};
  constexpr std::array<Register, 2> registers{0, warp_size * sizeof(std::uint32_t)};
  file[warp_size] = bits;
  built_in.compute({reinterpret_cast<std::byte*>(file.data()), registers.data()}, 1,
                   built_in.detail);
  return file[0];
}

}  // namespace

float float_of_half_bits(std::uint16_t bits) {
  static const BuiltIn widen = conversion(Scalar::f16, Scalar::f32, Rounding::to_nearest_even);
  return from_word<float>(convert_in_one_lane(widen, bits));
}

std::uint16_t half_bits_of_float(float value) {
  static const BuiltIn narrow = conversion(Scalar::f32, Scalar::f16, Rounding::to_nearest_even);
  return from_word<std::uint16_t>(convert_in_one_lane(narrow, to_word(value)));
}

}  // namespace gpulab::simulator
