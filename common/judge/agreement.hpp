#pragma once

#include "judge/comparison.hpp"
#include "judge/evidence.hpp"
#include "judge/result.hpp"

// How each worker's runs went, and where the two differ. Drivers have faults too: PoCL 3.1
// miscompiles the textbook reduction with `item % (2 * stride)`, and never finishes compiling an
// unrolled one.

namespace gpulab {

/// How one case went on one worker.
struct RunVerdict {
  /// False where the simulator gave the case up, or could not tell what another order gives.
  bool counts = true;
  /// The worker's end, or its compiler's refusal, came in place of this run.
  bool stopped = false;
  bool ran = false;
  /// It ended with the right outputs, in each order of its atomics. With a race it is enough that
  /// they are right in step, or one by one in both directions.
  bool right = false;
  /// It has a race, and is right only if the work-items run one by one in a certain direction.
  bool right_one_way = false;
  /// It shows undefined behaviour, or changed an input.
  bool harms = false;
  /// Its outputs are wrong in the first order, and it has a race.
  bool races = false;
  /// Wrong outputs that no fault in the same run accounts for.
  std::optional<Comparison> unexplained;
};

/// By case. They point into the cases and the observation.
using RunVerdicts = std::vector<RunVerdict>;

RunVerdicts run_verdicts(const Evidence& evidence, const Observation& observation);

/// For a kernel whose outputs are right in one order of its work-items and wrong in the reverse.
std::optional<Finding> order_finding(const Evidence& evidence);

/// The first case that goes worse in `runs` than in `others`.
std::optional<std::size_t> first_worse_run(const RunVerdicts& runs, const RunVerdicts& others);

/// Whether the device's optimiser, rather than the kernel, could be behind what went wrong on it.
bool deserves_unoptimised_run(const Evidence& evidence);

}  // namespace gpulab
