#pragma once

#include "base/os/scratch.hpp"
#include "check/host/host_evidence.hpp"
#include "check/launch/schedule.hpp"

namespace gpulab::launch {

struct Planning {
  /// One for each call, or none if the findings hold an error.
  std::vector<Schedule> schedules;
  /// What the compiler says, what the code printed, and why it failed. `finish` quotes their lines.
  std::vector<Finding> findings;
  /// The call that the error was seen with.
  std::optional<std::size_t> failed_call;
};

/// The C++ part of an answer, compiled. It is compiled and run only in workers, under limits, and
/// nothing that it says is trusted. Both functions throw `std::runtime_error` where the fault is
/// the machine's. The exercise and the source must outlive this.
class LaunchCode {
 public:
  LaunchCode(const Exercise& exercise, const Source& source);

  /// Makes all the calls in one worker. `plan_with` turns a schedule into a plan that runs, and
  /// `add_launched_kernels` gives its job the kernels.
  [[nodiscard]] Planning plan(const std::vector<Call>& calls) const;

 private:
  const Exercise& exercise_;
  const Source& source_;
  os::ScratchFolder folder_;
  Build compilation_;
};

}  // namespace gpulab::launch
