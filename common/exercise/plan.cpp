#include "exercise/plan.hpp"

#include <cstring>

#include "exercise/values.hpp"

namespace gpulab {
namespace {

struct ElementFacts {
  std::string_view name;
  std::size_t size;
};

constexpr std::array<ElementFacts, 7> element_facts{{{"char", 1},
                                                     {"uchar", 1},
                                                     {"short", 2},
                                                     {"ushort", 2},
                                                     {"int", 4},
                                                     {"uint", 4},
                                                     {"float", 4}}};

template <class T>
T load(const Bytes& bytes, std::size_t index) {
  T value{};
  std::memcpy(&value, &bytes[index * sizeof(T)], sizeof(T));
  return value;
}

}  // namespace

std::size_t size_of(Element element) {
  return element_facts.at(static_cast<std::size_t>(element)).size;
}

std::string_view name_of(Element element) {
  return element_facts.at(static_cast<std::size_t>(element)).name;
}

double value_at(const Bytes& bytes, Element element, std::size_t index) {
  switch (element) {
    case Element::i8:
      return load<std::int8_t>(bytes, index);
    case Element::u8:
      return load<uchar>(bytes, index);
    case Element::i16:
      return load<std::int16_t>(bytes, index);
    case Element::u16:
      return load<ushort>(bytes, index);
    case Element::i32:
      return load<std::int32_t>(bytes, index);
    case Element::u32:
      return load<uint>(bytes, index);
    case Element::f32:
      break;
  }
  return load<float>(bytes, index);
}

Bytes to_bytes(const void* data, std::size_t size) {
  const auto* first = static_cast<const std::uint8_t*>(data);
  return {first, first + size};
}

Bytes poison(Element element, std::size_t count) {
  constexpr uint quiet_nan = 0x7FC00001;
  const uint set_bits = element == Element::f32 ? quiet_nan : 0;
  Random random(0xBAD);
  return filled_with(element, count, [&] { return random.bits() | set_bits; });
}

Range cover(uint items, uint group) {
  Range range = cover_3d({items, 1, 1}, {group, 1, 1});
  range.dimensions = 1;
  return range;
}

Range cover_2d(uint width, uint height) {
  Range range = cover_3d({width, height, 1}, {tile_side, tile_side, 1});
  range.dimensions = 2;
  return range;
}

Range cover_3d(const Triple& size, const Triple& group) {
  Range range{.dimensions = 3, .local = group};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    range.global[axis] = (size[axis] + group[axis] - 1) / group[axis] * group[axis];
  }
  return range;
}

std::size_t first_step_using(const Plan& plan, BufferId buffer) {
  for (std::size_t step = 0; step < plan.steps.size(); ++step) {
    for (const Argument& argument : plan.steps[step].arguments) {
      if (argument.kind == Argument::Kind::buffer && argument.buffer == buffer.index) {
        return step;
      }
    }
  }
  return plan.steps.size();
}

Bytes exclusive_scan_bytes(const Bytes& source, std::size_t destination_bytes) {
  std::vector<uint> sums(destination_bytes / sizeof(uint));
  const std::size_t count = source.size() / sizeof(uint);
  for (std::size_t index = 1; index < sums.size(); ++index) {
    sums[index] = sums[index - 1] + (index <= count ? load<uint>(source, index - 1) : 0);
  }
  return to_bytes(sums.data(), destination_bytes);
}

}  // namespace gpulab
