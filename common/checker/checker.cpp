#include "checker/checker.hpp"

#include "host/check/host_run.hpp"
#include "host/judge/host_judge.hpp"
#include "judge/agreement.hpp"
#include "judge/judge.hpp"
#include "launch/planned_cases.hpp"

namespace gpulab {
namespace {

/// Stops a worker that is no longer wanted, on every way out of a scope.
struct Cancellation {
  std::atomic<bool>& flag;
  ~Cancellation() { flag = true; }
};

/// An endless loop in any case of the first group also spares the budget's case. Launch code is
/// allowed much longer on long inputs, so there it spares all later cases for that kind of device.
std::size_t batch_of(const PreparedCase& prepared) {
  if (prepared.trial.plan().from_launch_code) {
    return prepared.trial.shape().target.is_gpu ? 0 : 1;
  }
  return prepared.group.value_or(0);
}

}  // namespace

Checker::SharedCases Checker::cases_for(const Exercise& exercise) {
  constexpr std::size_t most_kept = 2;
  const std::lock_guard lock(mutex_);
  for (const auto& [name, cases] : recent_cases_) {
    if (name == exercise.name) {
      return cases;
    }
  }
  if (recent_cases_.size() == most_kept) {
    recent_cases_.pop_front();
  }
  return recent_cases_
      .emplace_back(exercise.name,
                    std::async(std::launch::deferred, prepare_cases, exercise, settings_.seed))
      .second;
}

Observation Checker::simulate(const Evidence& evidence) const {
  const std::vector<PreparedCase>& cases = evidence.cases.cases;
  Job job{evidence.source.program, kernels_to_run(evidence.exercise, evidence.cases), {}};
  std::vector<std::size_t> case_of_run;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const auto& [trial, group] = cases[index];
    if (trial.shape().simulated) {
      job.runs.push_back(
          {.plan = trial.plan(), .batch = batch_of(cases[index]), .measured = !group});
      case_of_run.push_back(index);
    }
  }

  Observation observation = run_on_simulator(job, settings_.limits.simulator);
  std::map<std::size_t, Outcome> by_case;
  for (auto& [run, outcome] : observation.outcomes) {
    by_case[case_of_run[run]] = std::move(outcome);
  }
  observation.outcomes = std::move(by_case);
  if (observation.interrupted_case) {
    observation.interrupted_case = case_of_run[*observation.interrupted_case];
  }
  return observation;
}

Observation Checker::execute(const Evidence& evidence, bool optimised,
                             const std::atomic<bool>* cancelled) const {
  Job job{evidence.source.program,
          kernels_to_run(evidence.exercise, evidence.cases),
          {},
          settings_.device.index,
          optimised};
  for (const PreparedCase& prepared : evidence.cases.cases) {
    job.runs.push_back(
        {.plan = prepared.trial.plan(),
         .known_to_be_quick = !settings_.outputs_only && prepared.trial.shape().simulated});
  }
  Observation observation = run_on_device(job, settings_.limits.device, cancelled);

  // A broken driver fails in the same ways as a broken kernel, so see whether a right one runs.
  const bool suspect = observation.ending == Observation::Ending::crashed ||
                       (observation.build && !observation.build->succeeded);
  if (suspect && (cancelled == nullptr || !*cancelled)) {
    if (std::string complaint = try_device(job.device); !complaint.empty()) {
      observation.ending = Observation::Ending::broke_down;
      observation.reason = std::move(complaint);
    }
  }
  return observation;
}

Result Checker::judge_with_device(Evidence evidence, Observation device) const {
  evidence.device = &device;
  if (deserves_unoptimised_run(evidence)) {
    // Unoptimised code is slow, and that must not turn a wrong value into a timeout.
    if (Observation plain = execute(evidence, false);
        plain.ending == Observation::Ending::completed) {
      device = std::move(plain);
    }
  }
  return judge(evidence);
}

Result Checker::check(const Exercise& exercise, const Source& source, Pace pace) {
  if (std::optional<Result> result = judge_text(exercise, source, settings_.outputs_only)) {
    return *result;
  }
  const SharedCases cases = cases_for(exercise);
  const Evidence task{exercise, source, cases.get()};
  if (exercise.host) {
    return host::judge(exercise, source, task.cases,
                       host::run_answer(exercise, source, task.cases, settings_));
  }
  if (exercise.has_launch_code) {
    return launch::check_answer(exercise, source, task.cases, settings_.outputs_only,
                                [&](const CaseSet& planned) {
                                  return check_kernels({exercise, source, planned}, pace);
                                });
  }
  return check_kernels(task, pace);
}

Result Checker::check_kernels(const Evidence& task, Pace pace) const {
  if (settings_.outputs_only) {
    return judge_with_device(task, execute(task, true));
  }

  // A GPU cannot be stopped in mid-kernel, so it always waits for the simulator's word.
  const bool beside = pace == Pace::eager && settings_.device.type == DeviceInfo::Type::cpu;
  std::atomic<bool> cancelled = false;
  std::future<Observation> execution =
      std::async(beside ? std::launch::async : std::launch::deferred,
                 [&] { return execute(task, true, &cancelled); });
  const Cancellation cancellation{cancelled};

  const Observation simulator = simulate(task);
  const Evidence evidence{task.exercise, task.source, task.cases, &simulator};
  if (!needs_device(evidence)) {
    return judge(evidence);
  }
  if (pace == Pace::until_first_loss) {
    if (Result result = judge(evidence); result.status != Status::passed) {
      return result;
    }
  }
  return judge_with_device(evidence, execution.get());
}

}  // namespace gpulab
