#pragma once

#include <limits>
#include <string>
#include <vector>

#include "exercise/plan.hpp"
#include "exercise/random.hpp"

namespace gpulab {

/// The kind of values that `Trial::values` draws.
enum class Data : std::uint8_t { random, small, positive, negative, repeated, extreme };

/// All that launch code learns of the device that it plans for.
struct Target {
  bool is_gpu = true;
  uint compute_units = 1;
};

struct Case {
  /// The length in 1-D; the width in 2-D and 3-D.
  uint n = 1;
  uint height = 1;
  uint depth = 1;
  /// Work-items in a 1-D group.
  uint group = 64;
  Data data = Data::small;
  /// The simulator runs the case either way. With false it may give up if the case is too much
  /// work, and that costs an answer nothing.
  bool simulated = true;
  /// The exercise's own to use: a radius, a number of steps.
  uint parameter = 0;
  /// For launch code: the pretend device.
  Target target{};

  [[nodiscard]] std::size_t points() const { return std::size_t{n} * height * depth; }
};

/// Cases that earn their share of the output points together or not at all.
struct CaseGroup {
  std::string name;
  std::vector<Case> cases;
};

struct LinearOptions {
  /// Values that one work-item handles: the edges of a group move with it.
  uint per_item = 1;
  /// A longer case has `simulated` false.
  uint simulated_up_to = std::numeric_limits<uint>::max();
  /// The largest case is about this long, and no case is longer.
  uint large = 1'000'000;
};

/// Lengths 1 and 2, around a group's edge, primes, many groups and a large one, in groups of 2 to
/// 256, with every kind of data.
std::vector<CaseGroup> linear_cases(Random& random, const LinearOptions& options = {});

struct GridOptions {
  /// A case with more work-items has `simulated` false.
  uint simulated_up_to = std::numeric_limits<uint>::max();
  /// The largest case has about this many points along each side.
  uint large_side = 1000;
};

/// The same for matrices and images in groups of 16 by 16. Beyond a single point none is square.
std::vector<CaseGroup> grid_cases(Random& random, const GridOptions& options = {});

}  // namespace gpulab
