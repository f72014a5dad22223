#pragma once

#include "protocol/messages.hpp"
#include "simulator/code/kernel.hpp"

namespace gpulab::simulator {

/// Runs a job's plans on a program, one after another.
class Simulation {
 public:
  explicit Simulation(const Program& program) : program_(program) {}

  /// A run that had to be stopped has a last fault that says why.
  Outcome run(const Run& run);

  /// What the kernels have printed since the last call. After 16 KiB in all, they print nothing.
  std::string take_printed() { return std::exchange(printed_, {}); }

 private:
  Outcome run_once(const Run& run, bool reversed);
  [[nodiscard]] std::int64_t steps_for(const Plan& plan) const;

  const Program& program_;
  bool has_stopped_a_run_ = false;
  std::string printed_;
  std::size_t most_printed_ = std::size_t{16} << 10U;
};

}  // namespace gpulab::simulator
