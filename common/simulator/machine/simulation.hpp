#pragma once

#include "protocol/messages.hpp"
#include "simulator/code/kernel.hpp"

namespace gpulab::simulator {

/// What a kernel prints beyond this is dropped.
constexpr std::size_t most_printed_bytes = std::size_t{16} << 10U;

struct Simulated {
  /// A run that had to be stopped has a last fault that says why.
  Outcome outcome;
  std::string printed;
};

/// Runs one plan. Once a run has been stopped, later ones are likely to be too: `impatient` gives
/// them fewer steps.
Simulated simulate(const Program& program, const Run& run, bool impatient);

}  // namespace gpulab::simulator
