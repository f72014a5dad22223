#pragma once

#include "protocol/messages.hpp"
#include "workers/simulator/machine/witness.hpp"

namespace gpulab::simulator {

/// What a kernel prints beyond this is dropped.
constexpr std::size_t most_printed_bytes = std::size_t{16} << 10U;

struct Simulated {
  /// A run that had to be stopped has a last fault that says why.
  Outcome outcome;
  std::string printed;
};

/// What a job's earlier runs have shown. The worse that is, the fewer steps the next one gets.
enum class History : std::uint8_t { sound, faulty, stopped, serial };

Simulated simulate(const Program& program, const Run& run, History history);
/// Runs the plan once, in the order that gives `simulate` its outputs.
Outcome simulate_with(Witness& witness, const Program& program, const Run& run);

}  // namespace gpulab::simulator
