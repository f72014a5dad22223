#include "workers/simulator/journal/value_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "base/text/text.hpp"
#include "workers/simulator/built_ins/half.hpp"

namespace gpulab::simulator {
namespace {

constexpr std::size_t most_listed = 16;

std::uint64_t bits_of(ByteSpan bytes) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes.data(), std::min(bytes.size(), sizeof bits));
  return bits;
}

std::string real_text(double value) {
  return std::isnan(value) ? "NaN" : fmt::format("{:.7g}", value);
}

std::string scalar_text(Scalar scalar, ByteSpan bytes) {
  const std::uint64_t bits = bits_of(bytes);
  const unsigned unused = 64 - 8 * bytes_in(scalar);
  switch (scalar) {
    case Scalar::f16:
      return real_text(float_from_half(static_cast<std::uint16_t>(bits)));
    case Scalar::f32:
      return real_text(std::bit_cast<float>(static_cast<uint>(bits)));
    case Scalar::f64:
      return real_text(std::bit_cast<double>(bits));
    default:
      return is_signed_integer(scalar)
                 ? std::to_string(static_cast<std::int64_t>(bits << unused) >> unused)
                 : std::to_string(bits);
  }
}

std::string pointer_text(const Kernel& kernel, Address address) {
  const uint number = object_of(address);
  if (number == 0 || number >= kernel.objects.size()) {
    return std::to_string(address);
  }
  const Object& object = kernel.objects[number];
  return "&" + object.variable.name +
         indices_at(object.shape, static_cast<std::int64_t>(address - start_of(number)));
}

template <class Text>
std::string list_text(ByteSpan bytes, std::size_t each, Text text_of) {
  std::vector<std::string> parts;
  for (; bytes.size() >= each && parts.size() < most_listed; bytes = bytes.subspan(each)) {
    parts.push_back(text_of(bytes.first(each)));
  }
  if (bytes.size() >= each) {
    parts.emplace_back("...");
  }
  return parts.size() == 1 ? parts.front() : "(" + join(parts, ", ") + ")";
}

/// For bytes that have no type of their own.
std::string words_text(ByteSpan bytes) {
  const std::size_t word = bytes.size() % 4 == 0 ? 4 : bytes.size() % 2 == 0 ? 2 : 1;
  return list_text(bytes, word, [](ByteSpan part) { return std::to_string(bits_of(part)); });
}

const Shape::Member* member_at(const Shape& shape, std::uint64_t offset, std::size_t bytes) {
  const auto found = std::ranges::find_if(shape.members, [&](const Shape::Member& member) {
    return offset >= member.offset && offset + bytes <= member.offset + member.shape->bytes;
  });
  return found == shape.members.end() ? nullptr : &*found;
}

/// ".y", ".zw" or ".s89".
std::string components_text(const Type& type, std::size_t first, std::size_t count) {
  const std::string_view names = type.width <= 4 ? "xyzw" : "0123456789abcdef";
  return fmt::format("{}{}", type.width <= 4 ? "." : ".s", names.substr(first, count));
}

/// Adds the way from a part to the bytes to the reading's cell, and fills in its value.
void read_within(const Kernel& kernel, const Shape& part, std::int64_t offset, ByteSpan bytes,
                 Reading& reading) {
  const auto size = static_cast<std::int64_t>(bytes.size());
  if (const Shape* element = part.element.get()) {
    const auto each = static_cast<std::int64_t>(std::max<std::uint64_t>(element->bytes, 1));
    const std::int64_t index = (offset < 0 ? offset - each + 1 : offset) / each;
    offset -= index * each;
    if (offset + size <= each) {
      reading.cell += fmt::format("[{}]", index);
      return read_within(kernel, *element, offset, bytes, reading);
    }
    reading.cell += fmt::format("[{}..{}]", index, index + (offset + size - 1) / each);
    reading.value =
        offset == 0 && size % each == 0 ? value_text(kernel, part, bytes) : words_text(bytes);
    return;
  }
  const auto start = static_cast<std::uint64_t>(offset);
  const std::size_t scalar = part.type ? bytes_in(part.type->scalar) : 1;
  // A vector of three has a fourth component that counts for nothing.
  if (start == 0 &&
      (bytes.size() == part.bytes || (part.type && bytes.size() == scalar * part.type->width))) {
    reading.value = value_text(kernel, part, bytes);
  } else if (const Shape::Member* member = member_at(part, start, bytes.size())) {
    reading.cell += member->name.empty() ? "" : "." + member->name;
    read_within(kernel, *member->shape, static_cast<std::int64_t>(start - member->offset), bytes,
                reading);
  } else if (part.type && part.type->width > 1 && start % scalar == 0 &&
             bytes.size() % scalar == 0 && start < part.bytes) {
    reading.cell += components_text(*part.type, start / scalar, bytes.size() / scalar);
    reading.value =
        list_text(bytes, scalar, [&](ByteSpan one) { return scalar_text(part.type->scalar, one); });
  } else {
    reading.cell += size == 1 ? fmt::format(" (byte {})", offset)
                              : fmt::format(" (bytes {} to {})", offset, offset + size - 1);
    reading.value = words_text(bytes);
  }
}

}  // namespace

std::string value_text(const Kernel& kernel, const Shape& shape, ByteSpan bytes) {
  if (shape.element && shape.element->bytes > 0) {
    return list_text(bytes, shape.element->bytes,
                     [&](ByteSpan cell) { return value_text(kernel, *shape.element, cell); });
  }
  if (!shape.members.empty()) {
    std::map<std::uint64_t, std::string> by_offset;
    for (const Shape::Member& member : shape.members) {
      if (member.offset + member.shape->bytes <= bytes.size() && by_offset.size() < most_listed) {
        by_offset[member.offset] =
            member.name + " = " +
            value_text(kernel, *member.shape, bytes.subspan(member.offset, member.shape->bytes));
      }
    }
    std::vector<std::string> members;
    members.reserve(by_offset.size());
    for (auto& [offset, text] : by_offset) {
      members.push_back(std::move(text));
    }
    return "{" + join(members, ", ") + "}";
  }
  if (!shape.type) {
    return words_text(bytes);
  }
  const Type& type = *shape.type;
  if (type.pointer) {
    return pointer_text(kernel, bits_of(bytes));
  }
  const std::size_t each = bytes_in(type.scalar);
  return list_text(bytes.first(std::min(bytes.size(), each * type.width)), each,
                   [&](ByteSpan one) { return scalar_text(type.scalar, one); });
}

Reading reading_of(const Kernel& kernel, const Object& object, std::int64_t offset,
                   ByteSpan bytes) {
  if (object.variable.name.empty()) {
    return {"*NULL", words_text(bytes)};
  }
  Reading reading{object.variable.name, {}};
  read_within(kernel, object.shape, offset, bytes, reading);
  return reading;
}

std::size_t scalar_bytes_at(const Shape& shape, std::uint64_t offset) {
  if (shape.element) {
    return scalar_bytes_at(*shape.element,
                           offset % std::max<std::uint64_t>(shape.element->bytes, 1));
  }
  if (const Shape::Member* member = member_at(shape, offset, 1)) {
    return scalar_bytes_at(*member->shape, offset - member->offset);
  }
  const std::size_t bytes = shape.type ? bytes_in(shape.type->scalar) : 1;
  return offset % bytes == 0 ? bytes : 1;
}

}  // namespace gpulab::simulator
