#include "check/kernel/simulation.hpp"

#include <algorithm>
#include <numeric>

namespace gpulab {
namespace {

bool may_be_given_up(const PreparedCase& prepared) { return !prepared.trial.shape().simulated; }

/// Those that may be given up come last, and only while the worker has room for them.
std::vector<std::size_t> cases_to_run(const std::vector<PreparedCase>& cases,
                                      const os::ProcessLimits& limits) {
  std::vector<std::size_t> order(cases.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(),
                        [&](std::size_t index) { return !may_be_given_up(cases[index]); });
  // It holds the whole job, and needs the rest for what it knows of each cell.
  const std::size_t room = limits.resident_bytes / 4;
  std::size_t bytes = 0;
  std::vector<std::size_t> chosen;
  for (const std::size_t index : order) {
    bytes += cases[index].trial.bytes();
    if (bytes <= room || !may_be_given_up(cases[index])) {
      chosen.push_back(index);
    }
  }
  return chosen;
}

void give_up_heavy_cases(const std::vector<PreparedCase>& cases, Observation& seen) {
  using Ending = Observation::Ending;
  if (!seen.build || !seen.build->succeeded) {
    return;
  }
  if (seen.met_limit && seen.interrupted_case && may_be_given_up(cases[*seen.interrupted_case])) {
    seen.ending = Ending::completed;
    seen.interrupted_case.reset();
  }
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const auto found = seen.outcomes.find(index);
    if (!may_be_given_up(cases[index]) &&
        (found == seen.outcomes.end() || !found->second.cut_short)) {
      continue;
    }
    if (found == seen.outcomes.end()) {
      seen.given_up.insert(index);
    } else if (Outcome& outcome = found->second;
               did_not_end(outcome) && outcome.faults.back().detail == Fault::Detail::too_long) {
      // The faults that it found on the way still count.
      outcome.faults.pop_back();
      outcome.buffers_in_reverse.clear();
      seen.given_up.insert(index);
    }
  }
}

}  // namespace

Observation simulate_cases(const Kind& kind, const Source& source, const CaseSet& set,
                           const CheckSettings& settings) {
  const os::ProcessLimits& limits = settings.limits.simulator;
  const std::vector<PreparedCase>& cases = set.cases;
  const std::vector<std::size_t> case_of_run = cases_to_run(cases, limits);
  std::vector<Run> runs;
  for (const std::size_t index : case_of_run) {
    const PreparedCase& prepared = cases[index];
    // Cases that may be given up have a batch of their own, so that they take no others with them.
    runs.push_back({.batch = may_be_given_up(prepared) ? 0 : 1 + prepared.batch,
                    .measured = !prepared.group,
                    .duty = settings.require_parallel ? kind.duty(prepared.trial) : Duty::nothing,
                    .lent = &prepared.trial.plan()});
  }
  Observation seen = run_on_simulator(kind.job(source.program, std::move(runs)), limits);

  std::map<std::size_t, Outcome> by_case;
  for (auto& [run, outcome] : seen.outcomes) {
    by_case[case_of_run[run]] = std::move(outcome);
  }
  seen.outcomes = std::move(by_case);
  if (seen.interrupted_case) {
    seen.interrupted_case = case_of_run[*seen.interrupted_case];
  }
  give_up_heavy_cases(cases, seen);
  return seen;
}

}  // namespace gpulab
