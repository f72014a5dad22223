#pragma once

#include "check/timing/sizes.hpp"
#include "check/timing/timing.hpp"

namespace gpulab::bench {

Track track_for(const CheckSettings& settings);

/// Whether a check found the answer right and safe. It may be over its budget.
bool may_be_timed(const Verdict& checked);

/// An exercise at one size, with two sets of data that its runs take in turn.
class Task {
 public:
  /// `size` is from `size_for`.
  Task(const Exercise& exercise, uint size, std::uint64_t seed);

  [[nodiscard]] const Exercise& exercise() const { return exercise_; }
  [[nodiscard]] const Workload& workload() const { return workload_; }
  /// "n = 16777216 in groups of 256".
  [[nodiscard]] std::string description() const;

  /// The source must be one that `may_be_timed`.
  [[nodiscard]] Timing time(const Source& source, const Track& track) const;
  /// Nothing if the exercise has no version in plain C++.
  [[nodiscard]] std::optional<Timing> time_plain_version() const;

 private:
  /// Launch code plans for the real device.
  [[nodiscard]] Timing time_planned(const Source& source, const Track& track) const;

  const Exercise& exercise_;
  std::unique_ptr<const Kind> kind_;
  std::vector<Trial> trials_;
  Workload workload_;
};

}  // namespace gpulab::bench
