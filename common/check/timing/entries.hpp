#pragma once

#include "check/timing/roofs.hpp"
#include "estimate/estimate.hpp"

// What `gpulab bench` measured.

namespace gpulab::bench {

/// One thing that was timed, or was meant to be.
struct Entry {
  enum class Kind : std::uint8_t { answer, reference, one_core };

  Kind kind{};
  /// "yours", a file's name, "reference" or "one CPU core".
  std::string label;
  /// The file, or for one core what ran on it.
  std::string origin;
  std::optional<Source> source{};
  /// Empty if it was not tried.
  Timing timing{};
  /// For an answer, its check.
  std::optional<Result> checked{};
  /// Where the device is no GPU.
  std::optional<Forecast> forecast{};

  [[nodiscard]] bool is_timed() const { return !timing.seconds.empty(); }
  /// "timed", "failed", "not_started", "missing" or "unchecked".
  [[nodiscard]] std::string_view status() const;
  /// The findings that kept it from being timed, as a result that can be shown.
  [[nodiscard]] Result obstacles() const;
};

constexpr std::string_view section_on_cpus = "The same on a CPU";

/// One exercise.
struct Contest {
  std::string name;
  /// 0 for the exercise's largest case.
  uint size = 0;
  /// Empty if nothing was tried.
  std::string description{};
  Workload workload{};
  std::vector<Entry> entries{};
  /// Whether the kernels ran on a CPU device, and a handout with `section_on_cpus`, if there is
  /// one.
  bool on_cpu = false;
  std::string handout_on_cpus{};
};

struct Report {
  std::string device;
  Roofs roofs{};
  std::vector<Contest> contests{};
};

}  // namespace gpulab::bench
