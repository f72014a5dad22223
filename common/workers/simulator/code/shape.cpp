#include "workers/simulator/code/shape.hpp"

#include <algorithm>

namespace gpulab::simulator {
namespace {

/// Takes one index off the offset, rounding down also below zero.
std::string take_index(const Shape& element, std::int64_t& offset) {
  const auto size = static_cast<std::int64_t>(std::max<std::uint64_t>(element.bytes, 1));
  const std::int64_t index = (offset < 0 ? offset - size + 1 : offset) / size;
  offset -= index * size;
  return std::string("[").append(std::to_string(index)).append("]");
}

}  // namespace

std::string indices_at(const Shape& shape, std::int64_t offset) {
  std::string text;
  for (const Shape* part = shape.element.get(); part != nullptr; part = part->element.get()) {
    text += take_index(*part, offset);
  }
  return text;
}

std::string way_to_row(const Shape& shape, std::int64_t offset, std::uint64_t row_bytes,
                       std::uint64_t cell_bytes) {
  std::string text;
  const Shape* part = &shape;
  while (!part->element || offset != 0 || part->bytes != row_bytes ||
         part->element->bytes != cell_bytes) {
    if (part->element) {
      part = part->element.get();
      text += take_index(*part, offset);
      continue;
    }
    const auto member = std::ranges::find_if(part->members, [&](const Shape::Member& one) {
      return static_cast<std::uint64_t>(offset) - one.offset < one.shape->bytes;
    });
    if (member == part->members.end()) {
      break;
    }
    text += member->name.empty() ? "" : "." + member->name;
    offset -= static_cast<std::int64_t>(member->offset);
    part = member->shape.get();
  }
  return text;
}

}  // namespace gpulab::simulator
