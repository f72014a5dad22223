#include "check/kernel/kernel_kind.hpp"

#include "base/text/text.hpp"
#include "check/kernel/simulation.hpp"
#include "check/kernel/stages.hpp"
#include "judge/agreement.hpp"
#include "judge/judge.hpp"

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

/// The real device's part in one check.
struct DeviceRuns {
  const Kind& kind;
  const CaseSet& cases;
  const CheckSettings& settings;

  Observation run(const std::string& program, bool optimised,
                  const std::atomic<bool>* cancelled = nullptr) const {
    std::vector<Run> runs;
    for (const PreparedCase& prepared : cases.cases) {
      // Its run counts only if the simulator gets through each case that it may not give up.
      runs.push_back(
          {.known_to_be_quick = !settings.outputs_only && prepared.trial.shape().simulated,
           .lent = &prepared.trial.plan()});
    }
    Job job = kind.job(program, std::move(runs), settings.device);
    job.optimised = optimised;
    Observation observation = run_on_device(job, settings.limits.device, cancelled);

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

  [[nodiscard]] Verdict judge_with(Evidence evidence, const std::string& program,
                                   Observation seen) const {
    evidence.device = &seen;
    if (deserves_unoptimised_run(evidence)) {
      // Unoptimised code is slow, and that must not turn a wrong value into a timeout.
      if (Observation plain = run(program, false); plain.ending == Observation::Ending::completed) {
        seen = std::move(plain);
      }
    }
    return judge(evidence);
  }
};

using Stages = std::vector<std::pair<std::string, Verdict>>;

/// Each kernel's verdict on right inputs. None unless there are several, and wrong outputs.
Stages run_stages(const Kind& kind, const CheckRequest& request, const CaseSet& cases,
                  const Verdict& whole) {
  const std::vector<KernelInfo> kernels = kind.signatures();
  Stages stages;
  if (kernels.size() < 2 || whole.groups.empty() || whole.shares.output == 1) {
    return stages;
  }
  for (const KernelInfo& kernel : kernels) {
    const std::optional<CaseSet> staged = stage_cases(cases, kernels, kernel.name);
    if (!staged) {
      return {};
    }
    const Observation seen = simulate_cases(kind, request.source, *staged, request.settings);
    stages.emplace_back(kernel.name, judge({kind, request.source, *staged, &seen, nullptr,
                                            request.settings.require_parallel}));
  }
  return stages;
}

}  // namespace

Verdict KernelKind::check(const CheckRequest& request) const {
  return check_kernels(request, request.cases.get());
}

Verdict KernelKind::check_kernels(const CheckRequest& request, const CaseSet& cases) const {
  const CheckSettings& settings = request.settings;
  const DeviceRuns device{*this, cases, settings};
  Evidence evidence{*this, request.source, cases, nullptr, nullptr, settings.require_parallel};
  const std::string& original = request.source.program;
  if (settings.outputs_only) {
    return device.judge_with(evidence, original, device.run(original, true));
  }

  // A GPU cannot be stopped in mid-kernel, so it always waits for the simulator's word.
  std::atomic<bool> cancelled = false;
  std::future<EarlyRun> early;
  if (request.pace == Pace::eager && settings.has_device() &&
      settings.device.type == DeviceInfo::Type::cpu) {
    early = std::async(std::launch::async, [&] {
      // A guess, to save time: a run of the wrong text is thrown away below.
      EarlyRun run{original, {}};
      try {
        if (contains(original, "#if")) {
          run.program = settled_program(original, settings.limits.simulator);
        }
      } catch (const std::runtime_error&) {
        return EarlyRun{};
      }
      run.device = device.run(run.program, true, &cancelled);
      return run;
    });
  }
  const Cancellation cancellation{cancelled};

  const Observation simulator = simulate_cases(*this, request.source, cases, settings);
  evidence.simulator = &simulator;
  const Verdict whole = judge(evidence);
  const Stages stages = run_stages(*this, request, cases, whole);
  Verdict simulated = judge_by_kernel(whole, stages);
  if (!settings.has_device() || !needs_device(evidence) ||
      (request.pace == Pace::until_first_loss && has_error(simulated.findings))) {
    return simulated;
  }
  if (request.preview && (simulator.given_up.empty() || simulated.serial)) {
    request.preview(simulated);
  }
  const std::string program = settled_program(original, *simulator.build);
  EarlyRun run = early.valid() ? early.get() : EarlyRun{};
  return judge_by_kernel(
      device.judge_with(evidence, program,
                        run.program == program ? std::move(run.device) : device.run(program, true)),
      stages);
}

}  // namespace gpulab
