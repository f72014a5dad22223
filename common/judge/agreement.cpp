#include "judge/agreement.hpp"

#include <algorithm>

#include "judge/comparison.hpp"
#include "judge/naming.hpp"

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

bool fails_on(const Evidence& evidence, const Observation& observation, std::size_t index) {
  const auto found = observation.outcomes.find(index);
  if (found == observation.outcomes.end()) {
    return !observation.build || !observation.build->succeeded ||
           observation.interrupted_case == index;
  }
  return shows_undefined_behaviour(found->second) ||
         !came_out_right(evidence.cases.cases[index].trial, found->second);
}

bool fails_anywhere(const Evidence& evidence, const Observation& observation) {
  for (std::size_t index = 0; index < evidence.cases.cases.size(); ++index) {
    if (fails_on(evidence, observation, index)) {
      return true;
    }
  }
  return false;
}

}  // namespace

bool shows_undefined_behaviour(const Outcome& outcome) {
  return std::any_of(outcome.faults.begin(), outcome.faults.end(),
                     [](const Fault& fault) { return is_undefined_behaviour(fault.kind); });
}

bool came_out_right(const Trial& trial, const Outcome& outcome) {
  return !did_not_end(outcome) && !first_mismatch(trial, outcome) &&
         !wrong_in_reverse(trial, outcome);
}

std::optional<Finding> order_finding(const Evidence& evidence) {
  for (const auto& [index, outcome] : evidence.simulator->outcomes) {
    const Trial& trial = evidence.cases.cases[index].trial;
    if (!outcome.buffers_in_reverse.empty() &&
        wrong_in_reverse(trial, outcome) != first_mismatch(trial, outcome).has_value()) {
      return Finding{.code = Code::race,
                     .line = outcome.ordering_line,
                     .title = "the result depends on which work-item reaches this atomic first",
                     .excerpts = {{outcome.ordering_line, ""}},
                     .explanation =
                         "It is right in one order and wrong in the reverse. Atomics take turns, "
                         "but a GPU gives out the turns in any order.",
                     .seen_with = describe_case(evidence.exercise, trial)};
    }
  }
  return std::nullopt;
}

bool device_contradicts_simulator(const Evidence& evidence) {
  if (evidence.simulator == nullptr || evidence.device == nullptr) {
    return false;
  }
  return std::any_of(evidence.simulator->outcomes.begin(), evidence.simulator->outcomes.end(),
                     [&](const auto& run) {
                       return fails_on(evidence, *evidence.device, run.first) &&
                              !fails_on(evidence, *evidence.simulator, run.first);
                     });
}

bool deserves_unoptimised_run(const Evidence& evidence) {
  using Ending = Observation::Ending;
  const Observation& device = *evidence.device;
  // A kernel that hung a device is not sent to it again.
  if ((device.ending != Ending::completed && device.ending != Ending::crashed) || !device.build ||
      !device.build->succeeded) {
    return false;
  }
  return device_contradicts_simulator(evidence) ||
         (fails_anywhere(evidence, device) &&
          (evidence.simulator == nullptr || !fails_anywhere(evidence, *evidence.simulator)));
}

}  // namespace gpulab
