#pragma once

#include <optional>
#include <vector>

#include "base/os/process.hpp"
#include "exercise/trial.hpp"
#include "judge/result.hpp"
#include "protocol/messages.hpp"

namespace gpulab::bench {

/// The times of runs whose outputs were all right, or why there are none.
struct Timing {
  std::vector<double> seconds{};
  /// `Code::not_checked` if the kit or the machine is at fault.
  std::optional<Finding> failure{};

  [[nodiscard]] double median() const;
  [[nodiscard]] double fastest() const;
  [[nodiscard]] bool broke_down() const { return failure && failure->code == Code::not_checked; }
};

Timing breakdown(const std::string& reason);

/// For an exception: what could not be done, and how the kit's own kernel failed.
std::string failure_text(const std::string& what, const std::string& kernel,
                         const Finding& failure);

/// A failure is the machine's if the answer's check has found the device to contradict the
/// simulator.
Timing blame_doubted_device(const Verdict& checked, Timing timing);

/// Verifies a timing worker's turns against the trial that each ran, and drops the warm-up.
Timing verify_turns(const std::vector<Trial>& trials, std::vector<Outcome> turns);

/// Where kernels are timed.
struct Track {
  DeviceInfo device;
  /// Those of a check. They grow with the data and the cores.
  os::ProcessLimits limits;
  bool one_unit = false;
  /// For the simulator that decides each #if of an answer first. Nothing under --outputs-only.
  std::optional<os::ProcessLimits> simulator{};
};

/// Times the job, whose runs are the trials' plans, in a worker that gets no expectation.
Timing time_job(const Job& job, const std::vector<Trial>& trials, const Track& track);

}  // namespace gpulab::bench
