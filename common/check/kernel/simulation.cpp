#include "check/kernel/simulation.hpp"

#include <algorithm>
#include <numeric>
#include <stdexcept>

#include "check/kind/kind.hpp"

namespace gpulab {
namespace {

bool may_be_given_up(const PreparedCase& prepared) { return !prepared.trial.shape().simulated; }

/// An endless loop in any case of the first group also spares the budget's case. Launch code is
/// allowed much longer on long inputs, so there it spares all later cases for that kind of device.
/// Cases that may be given up have a batch of their own, so that they take no others with them.
std::size_t batch_of(const PreparedCase& prepared) {
  if (may_be_given_up(prepared)) {
    return 0;
  }
  if (prepared.trial.plan().from_launch_code) {
    return prepared.trial.shape().target.is_gpu ? 1 : 2;
  }
  return 1 + prepared.group.value_or(0);
}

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
    bytes += bytes_in(cases[index].trial);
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
  const bool at_limit = seen.ending == Ending::out_of_time || seen.ending == Ending::out_of_memory;
  if (at_limit && seen.interrupted_case && may_be_given_up(cases[*seen.interrupted_case])) {
    seen.ending = Ending::completed;
    seen.interrupted_case.reset();
  }
  for (std::size_t index = 0; index < cases.size(); ++index) {
    if (!may_be_given_up(cases[index])) {
      continue;
    }
    const auto found = seen.outcomes.find(index);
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

Observation simulate_cases(const Evidence& task, const os::ProcessLimits& limits) {
  const std::vector<PreparedCase>& cases = task.cases.cases;
  const std::vector<std::size_t> case_of_run = cases_to_run(cases, limits);
  Job job{task.source.program, kernels_to_run(task.exercise, task.cases), {}};
  LentPlans plans;
  for (const std::size_t index : case_of_run) {
    job.runs.push_back(
        {.plan = {}, .batch = batch_of(cases[index]), .measured = !cases[index].group});
    plans.push_back(&cases[index].trial.plan());
  }

  Observation seen = run_on_simulator(job, limits, plans);
  std::map<std::size_t, Outcome> by_case;
  for (auto& [run, outcome] : seen.outcomes) {
    by_case[case_of_run[run]] = std::move(outcome);
  }
  seen.outcomes = std::move(by_case);
  if (seen.interrupted_case) {
    seen.interrupted_case = case_of_run[*seen.interrupted_case];
  }
  give_up_heavy_cases(cases, seen);
  // What a kernel may allocate is limited when it is built, so the rest is the simulator's own.
  if (seen.build && seen.ending == Observation::Ending::out_of_memory) {
    seen.ending = Observation::Ending::broke_down;
  }
  return seen;
}

std::string settled_program(const std::string& program, const os::ProcessLimits& limits) {
  const Observation seen = run_on_simulator({program, {}, {}}, limits);
  if (!seen.build || !seen.build->succeeded) {
    throw std::runtime_error("the simulator does not build the program: " +
                             (seen.build ? seen.build->log.substr(0, 600) : seen.reason));
  }
  return settled_program(program, *seen.build);
}

std::string settled_program(const std::string& program, const Build& simulators_build) {
  return simulators_build.settled_source.empty() ? program : simulators_build.settled_source;
}

}  // namespace gpulab
