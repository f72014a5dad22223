#include <algorithm>

#include "check/kernel/kernel_kind.hpp"

namespace gpulab {
namespace {

/// A larger case has too many cells for a page to draw.
constexpr std::size_t most_drawn_bytes = std::size_t{256} << 10U;

/// Whether `run` has a kind of fault that the check names and the sample lacks.
bool has_further_fault(const Explanation& explanation, const CaseRun& run) {
  const std::vector<Fault>& known = explanation.sample->outcome.faults;
  return std::ranges::any_of(run.outcome.faults, [&](const Fault& fault) {
    return explanation.reports(fault, run.trial) &&
           std::ranges::none_of(known, [&](const Fault& seen) { return seen.kind == fault.kind; });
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
  Gatherer(const Kind& kind, const CheckSettings& settings, Explanation& explanation)
      : kind_(kind),
        settings_(settings),
        explanation_(explanation),
        planner_(kind.planner(explanation.source)) {}

  void gather() {
    const std::vector<Trial> samples =
        planned({explanation_.chosen
                     ? *explanation_.chosen
                     : kind_.prepare_listed(list_cases(kind_.exercise, settings_.seed).sample)});
    if (samples.empty()) {
      return;
    }
    const Trial& sample = samples.front();
    const bool is_2d = pictured_expectation(sample) != nullptr;
    if (explanation_.has_simulator) {
      simulate_sample(sample);
      explanation_.pictured = is_2d ? explanation_.sample : std::nullopt;
    } else if (is_2d && explanation_.result.safe_for_device) {
      for (CaseRun& run : execute({sample})) {
        explanation_.pictured = std::move(run);
      }
    }
    if (explanation_.sample && explanation_.sample->endless_loop() != nullptr) {
      explanation_.pictured.reset();
      return;
    }
    if (explanation_.chosen) {
      return;
    }
    if (explanation_.sample && !explanation_.result.safe_for_device) {
      trace_further_fault();
    }
    if (explanation_.sample && !explanation_.faulty) {
      trace_failing_case();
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
    std::vector<Trial*> pointers;
    pointers.reserve(trials.size());
    for (Trial& trial : trials) {
      pointers.push_back(&trial);
    }
    const Planning planning = planner_({pointers.begin(), pointers.end()}, std::nullopt);
    planning.rewrite(pointers);
    return has_error(planning.findings) ? std::vector<Trial>{} : std::move(trials);
  }

  /// The runs that came to an outcome, in their order.
  std::vector<CaseRun> collect(const std::vector<Trial>& trials, Observation&& observation) {
    if (observation.build) {
      explanation_.kernels = kind_.named_kernels(*observation.build);
    }
    std::vector<CaseRun> runs;
    for (auto& [index, outcome] : observation.outcomes) {
      runs.push_back({trials.at(index), std::move(outcome)});
    }
    return runs;
  }

  [[nodiscard]] Job job_for(const std::vector<Trial>& trials) const {
    std::vector<Run> runs;
    runs.reserve(trials.size());
    for (const Trial& trial : trials) {
      runs.push_back({.measured = true, .lent = &trial.plan()});
    }
    return kind_.job(explanation_.source.program, std::move(runs), settings_.device);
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
    for (PreparedCase& prepared : kind_.cases(settings_.seed).cases) {
      if (prepared.trial.bytes() <= most_bytes) {
        trials.push_back(std::move(prepared.trial));
      }
    }
    return planned(std::move(trials));
  }

  void simulate_sample(const Trial& sample) {
    std::vector<Trial> trials{sample};
    if (const std::optional<Budget>& budget = kind_.exercise.budget) {
      for (Trial& trial : planned({kind_.prepare(budget->shape)})) {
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
    for (const CaseRun& run : simulate(checked_trials(most_drawn_bytes), false)) {
      if (has_further_fault(explanation_, run)) {
        for (CaseRun& traced : simulate({run.trial}, true)) {
          explanation_.faulty = std::move(traced);
        }
        return;
      }
    }
  }

  void trace_failing_case() {
    const std::vector<ListedCase> cases = list_cases(kind_.exercise, settings_.seed).cases;
    const auto failing =
        std::ranges::find(cases, telling_case(explanation_.result), &ListedCase::name);
    if (failing == cases.end()) {
      return;
    }
    const std::vector<Trial> trials = planned({kind_.prepare_listed(*failing)});
    // A case of the sample's shape would give the same drawing again.
    if (!trials.empty() && trials.front().bytes() <= most_drawn_bytes &&
        kind_.describe_case(trials.front()) != kind_.describe_case(explanation_.sample->trial)) {
      for (CaseRun& traced : simulate(trials, true)) {
        explanation_.faulty = std::move(traced);
      }
    }
  }

  void picture_a_failure() {
    const std::vector<Trial> trials = checked_trials();
    std::optional<CaseRun> failure;
    if (explanation_.has_simulator) {
      failure = telling_failure(simulate(trials, false));
    }
    const Result& result = explanation_.result;
    if (!failure && settings_.has_device() && result.safe_for_device &&
        result.has_error({Code::wrong_output, Code::unwritten_output})) {
      failure = telling_failure(execute(trials));
    }
    if (failure) {
      explanation_.pictured = std::move(failure);
      explanation_.pictures_sample = false;
    }
  }

  const Kind& kind_;
  const CheckSettings& settings_;
  Explanation& explanation_;
  Planner planner_;
};

}  // namespace

void KernelKind::gather(Explanation& explanation, const CheckSettings& settings) const {
  Gatherer(*this, settings, explanation).gather();
}

}  // namespace gpulab
