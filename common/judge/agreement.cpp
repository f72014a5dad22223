#include "judge/agreement.hpp"

#include <algorithm>

#include "judge/findings.hpp"

namespace gpulab {
namespace {

Outcome with_buffers(const std::vector<Bytes>& buffers) {
  Outcome outcome;
  outcome.buffers = buffers;
  return outcome;
}

bool is_right_with(const Trial& trial, const std::vector<Bytes>& buffers) {
  return !first_mismatch(trial, with_buffers(buffers));
}

bool wrong_in_reverse(const Trial& trial, const Outcome& outcome) {
  return !outcome.buffers_in_reverse.empty() && !is_right_with(trial, outcome.buffers_in_reverse);
}

/// Whether a fault of the run may be behind all its wrong cells. A race or a stray read is not
/// behind a cell that stays the same in each order, and whatever the read gives.
bool is_explained(const Conventions& kind, const Comparison& mismatch, const Outcome& outcome) {
  std::vector<Outcome> others;
  for (const Fault& fault : outcome.faults) {
    if (!is_undefined_behaviour(fault.kind) ||
        kind.is_aftermath(mismatch.trial(), outcome, fault)) {
      continue;
    }
    if (fault.kind == Fault::Kind::race && !outcome.buffers_in_other_orders.empty()) {
      std::ranges::transform(outcome.buffers_in_other_orders, std::back_inserter(others),
                             with_buffers);
    } else if (is_stray_read(fault) && !outcome.buffers_with_other_strays.empty()) {
      others.push_back(with_buffers(outcome.buffers_with_other_strays));
    } else {
      return true;
    }
  }
  std::vector<std::size_t> steady = mismatch.wrong_cells();
  for (const Outcome& other : others) {
    const Comparison varied = mismatch.with(other);
    std::erase_if(steady,
                  [&](std::size_t cell) { return varied.actual(cell) != mismatch.actual(cell); });
  }
  return steady.empty();
}

bool fails_anywhere(const RunVerdicts& runs) {
  return std::ranges::any_of(
      runs, [](const RunVerdict& run) { return run.counts && (!run.right || run.harms); });
}

RunVerdict verdict_on_run(const Conventions& kind, const Trial& trial, const Outcome& outcome) {
  RunVerdict run;
  run.ran = true;
  run.harms = shows_undefined_behaviour(outcome) || modified_input(trial, outcome);
  std::optional<Comparison> mismatch = first_mismatch(trial, outcome);
  run.right = !mismatch && !did_not_end(outcome) && !wrong_in_reverse(trial, outcome);
  if (mismatch && has_fault(outcome, Fault::Kind::race) && !did_not_end(outcome)) {
    const std::vector<std::vector<Bytes>>& others = outcome.buffers_in_other_orders;
    const auto suits = [&](Order order) {
      const std::size_t index = static_cast<std::size_t>(order) - 1;
      return index < others.size() && is_right_with(trial, others[index]);
    };
    run.races = true;
    run.counts = !others.empty();
    run.right = suits(Order::in_step_reversed) || suits(Order::as_one_warp) ||
                (suits(Order::one_by_one) && suits(Order::one_by_one_reversed));
    run.right_one_way = suits(Order::one_by_one) || suits(Order::one_by_one_reversed);
  }
  if (mismatch && !run.right && !run.right_one_way && !is_explained(kind, *mismatch, outcome)) {
    run.unexplained = std::move(mismatch);
  }
  return run;
}

}  // namespace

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
                         "It is right in one order and wrong in the reverse order. Atomics run one "
                         "at a time, but a GPU may run them in any order.",
                     .seen_with = evidence.describe(index),
                     .case_name = trial.name()};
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
