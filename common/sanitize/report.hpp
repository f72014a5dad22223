#pragma once

#include <optional>

#include "base/os/companion.hpp"
#include "estimate/estimate.hpp"
#include "judge/result.hpp"

// What `gpulab sanitize` has to say of a run. Its text is safe to show.

namespace gpulab::sanitize {

struct Place {
  std::string file{};
  /// 0 where it is not known.
  int line = 0;
  std::string text{};

  /// "file:line", or the file alone.
  [[nodiscard]] std::string name() const {
    return line == 0 ? file : file + ":" + std::to_string(line);
  }
};

struct PlacedFinding {
  /// With the lines of real files.
  Finding finding;
  std::string file;
  /// Empty for a finding on the host's code.
  std::string kernel{};
  /// How many launches or calls show it, or 0 where they are not counted.
  std::size_t count = 1;
};

struct CostlyAccess {
  Place place;
  /// "the read of in[i]".
  std::string name;
  Metric metric{};
  /// Over all checked launches, and how much of that its requests do not need.
  std::uint64_t amount = 0;
  std::uint64_t wasted = 0;
  /// Sentences on its worst request, if it wastes much.
  std::string cause;
};

struct KernelSummary {
  std::string name;
  Place place;
  std::size_t launches = 0;
  std::vector<CostlyAccess> costliest;
  /// Of all its checked launches, unless one has undefined behaviour. The place is that of its
  /// line.
  std::optional<TimeEstimate> time{};
  Place slowest_place{};
};

struct Report {
  /// Errors first.
  std::vector<PlacedFinding> findings;
  std::vector<KernelSummary> kernels;
  /// The name of the one that times are estimated for.
  std::string gpu;
  std::size_t checked_launches = 0;
  /// Those that ran on the driver: because the simulator could not, and because of the options.
  std::size_t unchecked_launches = 0;
  std::size_t skipped_launches = 0;
  os::Companion::End end;

  [[nodiscard]] std::size_t count(Severity severity) const {
    std::size_t sum = 0;
    for (const PlacedFinding& placed : findings) {
      sum += placed.finding.severity == severity ? 1 : 0;
    }
    return sum;
  }
};

}  // namespace gpulab::sanitize
