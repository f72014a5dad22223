#pragma once

#include "check/kinds.hpp"
#include "check/timing/timing.hpp"

namespace gpulab::bench {

/// Whether the device takes a benchmark's large size.
bool is_large_gpu(const DeviceInfo& device);

Track track_for(const CheckSettings& settings);

/// Whether a check found the answer right and safe. It may be over its budget.
bool may_be_timed(const Verdict& checked);

/// The size that is wished for, or with 0 the one that suits the device. For an exercise with no
/// `Benchmark` it is 0. Throws if the wish cannot be met.
uint size_for(const Exercise& exercise, const DeviceInfo& device, std::uint64_t wish);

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
