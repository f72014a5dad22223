#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "workers/simulator/built_ins/types.hpp"

namespace gpulab::simulator {

/// A type, as far as it takes to name a place in it as the student would.
struct Shape {
  struct Member {
    std::string name;
    std::uint64_t offset = 0;
    std::shared_ptr<const Shape> shape;
  };

  std::uint64_t bytes = 1;
  /// Set for an array.
  std::shared_ptr<const Shape> element{};
  std::vector<Member> members{};
  /// Set for a number, a vector or a pointer.
  std::optional<Type> type{};
};

/// "[3][15]": the indices of the cell at this offset. The first may lie outside the array.
std::string indices_at(const Shape& shape, std::int64_t offset);

/// "[3]" or "[2].weights": the way to the array of `row_bytes` that starts at this offset.
std::string way_to_row(const Shape& shape, std::int64_t offset, std::uint64_t row_bytes,
                       std::uint64_t cell_bytes);

}  // namespace gpulab::simulator
