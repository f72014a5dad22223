#include "check/kind/explanation.hpp"

#include <algorithm>

#include "check/host/host_kind.hpp"
#include "check/launch/launch_kind.hpp"
#include "course/source/signature.hpp"
#include "judge/comparison.hpp"
#include "judge/fault_wording.hpp"
#include "judge/naming.hpp"
#include "protocol/signature_match.hpp"
#include "check/kernel/simulation.hpp"

namespace gpulab {
namespace {

bool has_finding(const Result& result, std::initializer_list<Code> codes) {
  return std::any_of(result.findings.begin(), result.findings.end(), [&](const Finding& finding) {
    return finding.severity == Severity::error &&
           std::find(codes.begin(), codes.end(), finding.code) != codes.end();
  });
}

bool is_unsafe(const Result& result) {
  return has_finding(result, {Code::race, Code::out_of_bounds, Code::divergent_barrier,
                              Code::uninitialised, Code::undefined, Code::timeout, Code::crash});
}

/// Whether `run` has a kind of fault that the check names and the sample lacks.
bool has_further_fault(const Explanation& explanation, const CaseRun& run) {
  const std::vector<Fault>& known = explanation.sample->outcome.faults;
  return std::any_of(run.outcome.faults.begin(), run.outcome.faults.end(), [&](const Fault& fault) {
    return explanation.reports(fault, run.trial) &&
           std::none_of(known.begin(), known.end(),
                        [&](const Fault& seen) { return seen.kind == fault.kind; });
  });
}

bool has_wrong_picture(const CaseRun& run) {
  const Expectation* expectation = pictured_expectation(run.trial);
  return expectation != nullptr && run.endless_loop() == nullptr &&
         !Comparison(run.trial, *expectation, run.outcome).wrong_cells().empty();
}

/// The smallest wrong picture in which a pattern can show, or else the largest there is.
std::optional<CaseRun> telling_failure(const std::vector<CaseRun>& runs) {
  constexpr std::size_t telling_side = 8;
  const CaseRun* chosen = nullptr;
  for (const CaseRun& run : runs) {
    if (has_wrong_picture(run)) {
      chosen = &run;
      if (std::min(run.trial.shape().n, run.trial.shape().height) >= telling_side) {
        break;
      }
    }
  }
  return chosen == nullptr ? std::nullopt : std::optional(*chosen);
}

class Gatherer {
 public:
  Gatherer(const CheckSettings& settings, Explanation& explanation)
      : settings_(settings), explanation_(explanation), exercise_(explanation.exercise) {}

  void gather() {
    const std::vector<Trial> samples = planned(
        {prepare_trial(exercise_, {exercise_.sample,
                                   Random(settings_.seed).fork(exercise_.name).fork("sample")})});
    if (samples.empty()) {
      return;
    }
    const Trial& sample = samples.front();
    const bool is_2d = pictured_expectation(sample) != nullptr;
    if (explanation_.has_simulator) {
      simulate_sample(sample);
      explanation_.pictured = is_2d ? explanation_.sample : std::nullopt;
    } else if (is_2d && !is_unsafe(explanation_.result)) {
      for (CaseRun& run : execute({sample})) {
        explanation_.pictured = std::move(run);
      }
    }
    if (explanation_.sample && explanation_.sample->endless_loop() != nullptr) {
      explanation_.pictured.reset();
      return;
    }
    if (explanation_.sample && is_unsafe(explanation_.result)) {
      trace_further_fault();
    }
    const Points& output = explanation_.result.output;
    if (explanation_.pictured && output.earned < output.possible &&
        !has_wrong_picture(*explanation_.pictured)) {
      picture_a_failure();
    }
  }

 private:
  /// With the launches of the answer's launch code, if it has any. None if that fails.
  std::vector<Trial> planned(std::vector<Trial> trials) {
    if (!exercise_.has_launch_code) {
      return trials;
    }
    if (!launch_code_) {
      launch_code_.emplace(exercise_, explanation_.source);
    }
    std::vector<Trial*> pointers;
    pointers.reserve(trials.size());
    for (Trial& trial : trials) {
      pointers.push_back(&trial);
    }
    trials.erase(trials.begin() +
                     std::ssize(launch::plan_trials(*launch_code_, exercise_, pointers).schedules),
                 trials.end());
    return trials;
  }

  /// The runs that came to an outcome, in their order.
  std::vector<CaseRun> collect(const std::vector<Trial>& trials, Observation&& observation) {
    const CaseSet no_cases;
    explanation_.kernels = named_kernels({exercise_, explanation_.source, no_cases, &observation});
    std::vector<CaseRun> runs;
    for (auto& [index, outcome] : observation.outcomes) {
      runs.push_back({trials.at(index), std::move(outcome)});
    }
    return runs;
  }

  [[nodiscard]] Job job_for(const std::vector<Trial>& trials) const {
    Job job{explanation_.source.program, {}, {}, settings_.device.index};
    if (!exercise_.has_launch_code) {
      job.kernels = kernels_of(exercise_);
    }
    for (const Trial& trial : trials) {
      if (exercise_.has_launch_code) {
        add_launched_kernels(trial.plan().steps, job.kernels);
      }
      job.runs.push_back({.plan = trial.plan(), .measured = true});
    }
    return job;
  }

  std::vector<CaseRun> simulate(const std::vector<Trial>& trials, bool trace_first) {
    Job job = job_for(trials);
    if (trace_first) {
      job.runs.front().traced = true;
    }
    return collect(trials, run_on_simulator(job, settings_.limits.simulator));
  }

  std::vector<CaseRun> execute(const std::vector<Trial>& trials) {
    Job job = job_for(trials);
    if (explanation_.has_simulator) {
      job.source = settled_program(job.source, settings_.limits.simulator);
    }
    return collect(trials, run_on_device(job, settings_.limits.device));
  }

  std::vector<Trial> checked_trials(std::size_t most_bytes = std::string::npos) {
    std::vector<Trial> trials;
    for (PreparedCase& prepared : prepare_cases(exercise_, settings_.seed).cases) {
      if (bytes_in(prepared.trial) <= most_bytes) {
        trials.push_back(std::move(prepared.trial));
      }
    }
    return planned(std::move(trials));
  }

  void simulate_sample(const Trial& sample) {
    std::vector<Trial> trials{sample};
    if (exercise_.budget) {
      for (Trial& trial : planned({budget_trial(exercise_)})) {
        trials.push_back(std::move(trial));
      }
    }
    std::vector<CaseRun> runs = simulate(trials, true);
    if (runs.size() == trials.size() && runs.back().endless_loop() == nullptr) {
      explanation_.measured = runs.back();
    }
    if (!runs.empty()) {
      explanation_.sample = std::move(runs.front());
    }
  }

  void trace_further_fault() {
    // A larger case has too many cells for a page to draw.
    constexpr std::size_t most_drawn_bytes = std::size_t{256} << 10U;
    for (const CaseRun& run : simulate(checked_trials(most_drawn_bytes), false)) {
      if (has_further_fault(explanation_, run)) {
        for (CaseRun& traced : simulate({run.trial}, true)) {
          explanation_.faulty = std::move(traced);
        }
        return;
      }
    }
  }

  void picture_a_failure() {
    const std::vector<Trial> trials = checked_trials();
    std::optional<CaseRun> failure;
    if (explanation_.has_simulator) {
      failure = telling_failure(simulate(trials, false));
    }
    // Only what the check ran safely goes to a device: the rest could hang a GPU.
    const Result& result = explanation_.result;
    const bool ran_safely = explanation_.has_simulator
                                ? result.second_opinion == Opinion::agreed
                                : !is_unsafe(result) && !has_finding(result, {Code::not_portable});
    if (!failure && ran_safely &&
        has_finding(result, {Code::wrong_output, Code::unwritten_output})) {
      failure = telling_failure(execute(trials));
    }
    if (failure) {
      explanation_.pictured = std::move(failure);
      explanation_.pictures_sample = false;
    }
  }

  const CheckSettings& settings_;
  Explanation& explanation_;
  const Exercise& exercise_;
  std::optional<launch::LaunchCode> launch_code_;
};

}  // namespace

const Fault* CaseRun::endless_loop() const {
  const std::vector<Fault>& faults = outcome.faults;
  return !faults.empty() && faults.back().kind == Fault::Kind::endless_loop ? &faults.back()
                                                                            : nullptr;
}

bool Explanation::reports(const Fault& fault, const Trial& trial) const {
  return is_undefined_behaviour(fault.kind) &&
         has_finding(result, {word_fault(fault, trial.plan().steps.at(fault.step).range).code});
}

const Expectation* pictured_expectation(const Trial& trial) {
  const Expectation* last = nullptr;
  for (const Expectation& expectation : trial.expectations()) {
    if (!expectation.advisory && trial.layout(expectation.buffer).width > 0) {
      last = &expectation;
    }
  }
  return last;
}

Explanation explain(Checker& checker, const Exercise& exercise, const Source& source) {
  Explanation explanation{exercise, source, checker.check(exercise, source, Pace::eager),
                          !checker.settings().outputs_only, kernels_of(exercise)};
  const Result& result = explanation.result;
  if (result.status != Status::not_started && result.status != Status::unchecked &&
      !has_finding(result, {Code::build_error, Code::signature})) {
    if (exercise.host) {
      explanation.record = host::record_of_sample(exercise, source, checker.settings());
    } else {
      Gatherer(checker.settings(), explanation).gather();
    }
  }
  return explanation;
}

}  // namespace gpulab
