#include "check/checker.hpp"

#include "base/text/text.hpp"
#include "check/host/testimony.hpp"
#include "check/host/host_kind.hpp"
#include "check/launch/launch_kind.hpp"
#include "judge/agreement.hpp"
#include "judge/findings.hpp"
#include "judge/judge.hpp"
#include "check/kernel/simulation.hpp"

namespace gpulab {
namespace {

/// Stops a worker that is no longer wanted, on every way out of a scope.
struct Cancellation {
  std::atomic<bool>& flag;
  ~Cancellation() { flag = true; }
};

/// What a device made of a text, if it was started beside the simulator.
struct EarlyRun {
  std::string program;
  Observation device;
};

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

Observation Checker::execute(const Evidence& task, const std::string& program, bool optimised,
                             const std::atomic<bool>* cancelled) const {
  Job job{
      program, kernels_to_run(task.exercise, task.cases), {}, settings_.device.index, optimised};
  LentPlans plans;
  for (const PreparedCase& prepared : task.cases.cases) {
    // Its run counts only if the simulator gets through each case that it may not give up.
    job.runs.push_back(
        {.plan = {},
         .known_to_be_quick = !settings_.outputs_only && prepared.trial.shape().simulated});
    plans.push_back(&prepared.trial.plan());
  }
  Observation observation = run_on_device(job, settings_.limits.device, cancelled, plans);

  // A broken driver fails in the same ways as a broken kernel, so see whether a right one runs.
  const bool suspect = observation.ending == Observation::Ending::crashed ||
                       (observation.build && !observation.build->succeeded);
  if (suspect && (cancelled == nullptr || !*cancelled)) {
    if (std::string complaint = try_device(job.device, cancelled); !complaint.empty()) {
      observation.ending = Observation::Ending::broke_down;
      observation.reason = std::move(complaint);
    }
  }
  return observation;
}

Result Checker::judge_with_device(Evidence evidence, const std::string& program,
                                  Observation device) const {
  evidence.device = &device;
  if (deserves_unoptimised_run(evidence)) {
    // Unoptimised code is slow, and that must not turn a wrong value into a timeout.
    if (Observation plain = execute(evidence, program, false);
        plain.ending == Observation::Ending::completed) {
      device = std::move(plain);
    }
  }
  return judge(evidence);
}

Result Checker::check(const Exercise& exercise, const Source& source, Pace pace,
                      const Preview& preview) {
  if (std::optional<Result> result = judge_text(exercise, source, settings_.outputs_only)) {
    return *result;
  }
  const SharedCases cases = cases_for(exercise);
  if (exercise.has_launch_code) {
    return check_launch_code(exercise, source, cases, pace, preview);
  }
  const Evidence task{exercise, source, cases.get()};
  return exercise.host ? check_host_code(task) : check_kernels(task, pace, preview);
}

Result Checker::check_host_code(const Evidence& task) const {
  if (settings_.has_device()) {
    return host::judge(task.exercise, task.source, task.cases,
                       host::run_answer(task.exercise, task.source, task.cases, settings_));
  }
  Result result = blank_result(task.exercise, settings_.outputs_only);
  result.findings = {{.code = Code::not_checked,
                      .severity = Severity::note,
                      .title = "host code needs an OpenCL device, and this check has none",
                      .table = split_lines(settings_.lack_of_device),
                      .explanation = "This costs no points. Check it again with a device."}};
  finish(result, task.source);
  return result;
}

Result Checker::check_launch_code(const Exercise& exercise, const Source& source,
                                  const SharedCases& cases, Pace pace,
                                  const Preview& preview) const {
  // The cases are drawn while the C++ compiler runs.
  std::future<CaseSet> own_cases = std::async(std::launch::async, [cases] { return cases.get(); });
  const launch::PlannedAnswer planned(exercise, source, std::move(own_cases));
  if (!planned.has_plans()) {
    return planned.failure(settings_.outputs_only);
  }
  const Preview whole_preview = [&](const Result& result) { preview(planned.complete(result)); };
  return planned.complete(check_kernels({exercise, source, planned.cases()}, pace,
                                        preview ? whole_preview : Preview()));
}

Result Checker::check_kernels(const Evidence& task, Pace pace, const Preview& preview) const {
  const std::string& original = task.source.program;
  if (settings_.outputs_only) {
    return judge_with_device(task, original, execute(task, original, true));
  }

  // A GPU cannot be stopped in mid-kernel, so it always waits for the simulator's word.
  std::atomic<bool> cancelled = false;
  std::future<EarlyRun> early;
  if (pace == Pace::eager && settings_.has_device() &&
      settings_.device.type == DeviceInfo::Type::cpu) {
    early = std::async(std::launch::async, [&] {
      // A guess, to save time: a run of the wrong text is thrown away below.
      EarlyRun run{original, {}};
      try {
        if (contains(original, "#if")) {
          run.program = settled_program(original, settings_.limits.simulator);
        }
      } catch (const std::runtime_error&) {
        return EarlyRun{};
      }
      run.device = execute(task, run.program, true, &cancelled);
      return run;
    });
  }
  const Cancellation cancellation{cancelled};

  const Observation simulator = simulate_cases(task, settings_.limits.simulator);
  const Evidence evidence{task.exercise, task.source, task.cases, &simulator};
  if (!settings_.has_device() || !simulator.build || !needs_device(evidence)) {
    cancelled = true;
    return judge(evidence);
  }
  if (pace == Pace::until_first_loss) {
    if (Result result = judge(evidence);
        result.status == Status::partial || result.status == Status::failed) {
      return result;
    }
  }
  if (preview && simulator.given_up.empty()) {
    preview(judge(evidence));
  }
  const std::string program = settled_program(original, *simulator.build);
  EarlyRun run = early.valid() ? early.get() : EarlyRun{};
  return judge_with_device(
      evidence, program,
      run.program == program ? std::move(run.device) : execute(task, program, true));
}

}  // namespace gpulab
