#pragma once

#include <string>

#include "exercise/plan.hpp"

namespace gpulab::test::fuzz {

/// A kernel with no race and no undefined behaviour, whose outputs OpenCL fixes to the bit.
struct Kernel {
  /// Its names differ from those of any other seed, so that many fit into one program.
  std::string source;
  Plan plan;
  /// The plan's first buffers are outputs. Later ones have padding, whose content is free.
  static constexpr std::size_t outputs = 3;
  /// The one buffer that the kernel sees as constant memory.
  static constexpr std::size_t table = 4;
};

Kernel generate_kernel(std::uint64_t seed);

}  // namespace gpulab::test::fuzz
