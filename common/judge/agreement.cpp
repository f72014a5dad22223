#include "judge/agreement.hpp"

#include <algorithm>

#include "judge/findings.hpp"

namespace gpulab {
namespace {

bool wrong_in_reverse(const Trial& trial, const Outcome& outcome) {
  if (outcome.buffers_in_reverse.empty()) {
    return false;
  }
  Outcome reversed;
  reversed.buffers = outcome.buffers_in_reverse;
  return first_mismatch(trial, reversed).has_value();
}

bool is_explained(const Conventions& kind, const Trial& trial, const Outcome& outcome) {
  return std::ranges::any_of(outcome.faults, [&](const Fault& fault) {
    return is_undefined_behaviour(fault.kind) && !kind.is_aftermath(trial, outcome, fault);
  });
}

bool fails_anywhere(const RunVerdicts& runs) {
  return std::ranges::any_of(
      runs, [](const RunVerdict& run) { return run.counts && (!run.right || run.harms); });
}

}  // namespace

RunVerdict verdict_on_run(const Conventions& kind, const Trial& trial, const Outcome& outcome) {
  RunVerdict run;
  run.ran = true;
  run.harms = shows_undefined_behaviour(outcome) || modified_input(trial, outcome);
  std::optional<Comparison> mismatch = first_mismatch(trial, outcome);
  run.right = !mismatch && !did_not_end(outcome) && !wrong_in_reverse(trial, outcome);
  if (mismatch && !is_explained(kind, trial, outcome)) {
    run.unexplained = std::move(mismatch);
  }
  return run;
}

RunVerdicts run_verdicts(const Evidence& evidence, const Observation& observation) {
  RunVerdicts runs(evidence.cases.cases.size());
  for (std::size_t index = 0; index < runs.size(); ++index) {
    const auto found = observation.outcomes.find(index);
    if (observation.given_up.contains(index)) {
      runs[index].counts = false;
    } else if (found != observation.outcomes.end()) {
      runs[index] = verdict_on_run(evidence.kind, evidence.trial(index), found->second);
    } else {
      runs[index].stopped = observation.interrupted_case.value_or(index) == index;
    }
  }
  return runs;
}

std::optional<Finding> order_finding(const Evidence& evidence) {
  for (const auto& [index, outcome] : evidence.simulator->outcomes) {
    const Trial& trial = evidence.trial(index);
    if (!outcome.buffers_in_reverse.empty() &&
        wrong_in_reverse(trial, outcome) != first_mismatch(trial, outcome).has_value()) {
      return Finding{.code = Code::race,
                     .line = outcome.ordering_line,
                     .title = "the result depends on which work-item reaches this atomic first",
                     .excerpts = {{outcome.ordering_line, ""}},
                     .explanation =
                         "It is right in one order and wrong in the reverse. Atomics take turns, "
                         "but a GPU gives out the turns in any order.",
                     .seen_with = evidence.describe(index)};
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> first_worse_run(const RunVerdicts& runs, const RunVerdicts& others) {
  for (std::size_t index = 0; index < runs.size(); ++index) {
    const RunVerdict& run = runs[index];
    const RunVerdict& other = others.at(index);
    const bool does_worse = (other.right && !run.right) || (run.harms && !other.harms);
    if (other.ran && (run.stopped || (run.ran && does_worse))) {
      return index;
    }
  }
  return std::nullopt;
}

bool deserves_unoptimised_run(const Evidence& evidence) {
  using Ending = Observation::Ending;
  const Observation& device = *evidence.device;
  // A kernel that hung a device is not sent to it again.
  if ((device.ending != Ending::completed && device.ending != Ending::crashed) || !device.build ||
      !device.build->succeeded) {
    return false;
  }
  const RunVerdicts on_device = run_verdicts(evidence, device);
  if (const bool fails = fails_anywhere(on_device); !fails || evidence.simulator == nullptr) {
    return fails;
  }
  const RunVerdicts simulated = run_verdicts(evidence, *evidence.simulator);
  return first_worse_run(on_device, simulated) || !fails_anywhere(simulated);
}

}  // namespace gpulab
