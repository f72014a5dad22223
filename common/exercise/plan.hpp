#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/image/image.hpp"
#include "exercise/image_format.hpp"

namespace gpulab {

using Bytes = std::vector<std::uint8_t>;
using Triple = std::array<std::size_t, 3>;

/// The scalar types that buffers and arguments are made of. A double holds each one exactly.
enum class Element : std::uint8_t { i8, u8, i16, u16, i32, u32, f32 };

template <class T>
consteval Element element_of() {
  static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 4 && !std::is_same_v<T, bool>,
                "kernel data are floats or integers of up to 32 bits");
  if (std::is_floating_point_v<T>) {
    return Element::f32;
  }
  if (sizeof(T) == 1) {
    return std::is_signed_v<T> ? Element::i8 : Element::u8;
  }
  if (sizeof(T) == 2) {
    return std::is_signed_v<T> ? Element::i16 : Element::u16;
  }
  return std::is_signed_v<T> ? Element::i32 : Element::u32;
}

std::size_t size_of(Element element);
std::string_view name_of(Element element);
double value_at(const Bytes& bytes, Element element, std::size_t index);
Bytes to_bytes(const void* data, std::size_t size);

/// Values that no right answer is likely to hold, and that say nothing about the right answer.
Bytes poison(Element element, std::size_t count);

struct Buffer {
  Element element{};
  Bytes bytes;
  bool poisoned = false;
  bool read_only = false;
  /// Its name in the signature of launch code. Workers do not get it.
  std::string name{};
  ImageFormat image{};
};

/// A buffer's place in its plan.
struct BufferId {
  std::size_t index = 0;
};

struct LocalMemory {
  std::size_t bytes = 0;
};

/// The argument for a `local T*` parameter.
template <class T>
LocalMemory local_array(std::size_t count) {
  return {count * sizeof(T)};
}

/// One kernel argument. The constructors are implicit so that a launch reads like a call.
struct Argument {
  enum class Kind : std::uint8_t { value, buffer, local, sampler };

  Argument() = default;
  Argument(BufferId id) : kind(Kind::buffer), buffer(id.index) {}
  Argument(LocalMemory memory) : kind(Kind::local), local_bytes(memory.bytes) {}
  Argument(Sampler sampler)
      : kind(Kind::sampler), element(Element::u32), value(to_bytes(&sampler.bits, sizeof(uint))) {}
  template <class T>
  requires std::is_arithmetic_v<T> Argument(T scalar)
      : element(element_of<T>()), value(to_bytes(&scalar, sizeof(T))) {}
  template <class T, std::size_t Lanes>
  Argument(const std::array<T, Lanes>& vector)
      : element(element_of<T>()), value(to_bytes(vector.data(), sizeof(T) * Lanes)) {}

  Kind kind = Kind::value;
  Element element{};
  Bytes value;
  std::size_t buffer = 0;
  std::size_t local_bytes = 0;
};

struct Range {
  uint dimensions = 1;
  Triple global{1, 1, 1};
  Triple local{1, 1, 1};
  Triple offset{0, 0, 0};
};

constexpr uint groups_for(uint items, uint group) { return (items + group - 1) / group; }
constexpr std::size_t volume(const Triple& size) { return size[0] * size[1] * size[2]; }

/// The side of a 2-D work-group.
constexpr uint tile_side = 16;

/// At least one work-item for each point, rounded up to whole work-groups.
Range cover(uint items, uint group);
Range cover_2d(uint width, uint height);
Range cover_3d(const Triple& size, const Triple& group);

struct Step {
  enum class Kind : std::uint8_t { launch, exclusive_scan };

  Kind kind = Kind::launch;
  std::string kernel;
  Range range;
  /// For a scan: its source and its destination.
  std::vector<Argument> arguments;
  /// The line of the launch code that asked for it. Workers do not get it.
  int line = 0;
};

/// All that a worker learns of a case: memory and what to run on it, never what should come out.
struct Plan {
  std::vector<Buffer> buffers;
  std::vector<Step> steps;
  /// A cell that one step leaves unwritten is unset for the next. Otherwise only its expectation
  /// shows it.
  bool keeps_cells_unset = false;
};

/// The number of steps if none does.
std::size_t first_step_using(const Plan& plan, BufferId buffer);

/// Carries out a `Step::Kind::exclusive_scan` on `uint`s. A longer destination gets the total too.
Bytes exclusive_scan_bytes(const Bytes& source, std::size_t destination_bytes);

}  // namespace gpulab
