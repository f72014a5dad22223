#include "judge/judge.hpp"

#include <algorithm>

#include "base/text/text.hpp"
#include "course/source/signature.hpp"
#include "judge/agreement.hpp"
#include "judge/findings.hpp"

namespace gpulab {
namespace {

using Ending = Observation::Ending;

void append(std::vector<Finding>& findings, const std::vector<Finding>& more) {
  findings.insert(findings.end(), more.begin(), more.end());
}

/// What can be said of the program before it runs.
std::vector<Finding> program_findings(const Evidence& evidence, const Observation& observation) {
  if (!observation.build) {
    return {ending_finding(evidence, observation)};
  }
  std::vector<Finding> findings = compiler_findings(*observation.build);
  if (observation.build->succeeded) {
    append(findings, evidence.exercise.has_launch_code
                         ? launch_findings(evidence, *observation.build)
                         : signature_findings(evidence, *observation.build));
    append(findings, rule_findings(evidence, *observation.build));
  } else {
    advise_on_unsigned_vectors(evidence.source, findings);
  }
  return findings;
}

/// Whether the program earns nothing, whatever it computes.
bool is_disqualified(const std::vector<Finding>& findings, const Observation& observation) {
  return std::any_of(findings.begin(), findings.end(),
                     [](const Finding& finding) {
                       return finding.severity == Severity::error &&
                              finding.code != Code::not_portable;
                     }) ||
         !observation.build->succeeded ||
         std::any_of(observation.build->features.begin(), observation.build->features.end(),
                     prevents_running);
}

/// Why there can be no mark, if so. `decider` is the simulator wherever that ran.
std::optional<Finding> breakdown(const Evidence& evidence, const Observation& decider) {
  if (decider.ending == Ending::broke_down) {
    return breakdown_note(
        &decider == evidence.simulator ? "the simulator failed" : "the device failed",
        decider.reason);
  }
  if (!decider.build && decider.ending == Ending::crashed) {
    return breakdown_note("the device's compiler crashed", "");
  }
  return std::nullopt;
}

bool has_bad_format(const Build& build) {
  return std::any_of(build.features.begin(), build.features.end(), [](const Feature& feature) {
    return feature.kind == Feature::Kind::bad_format;
  });
}

struct OutputMarks {
  std::vector<GroupMark> groups;
  bool all_right = true;
  /// By case: the wrong outputs that no fault in the same run accounts for.
  std::map<std::size_t, Comparison> unexplained;
  /// The smallest case that no worker decided.
  std::optional<std::size_t> open_case;
};

/// Such a fault spoils outputs even in runs where it does not show. A stray access does not.
bool spoils_any_output(const Finding& finding) {
  return finding.severity == Severity::error &&
         (finding.code == Code::race || finding.code == Code::uninitialised ||
          finding.code == Code::divergent_barrier);
}

OutputMarks mark_outputs(const Evidence& evidence, RunVerdicts runs) {
  OutputMarks marks;
  std::vector<bool> tried(evidence.cases.group_names.size());
  for (const std::string& name : evidence.cases.group_names) {
    marks.groups.push_back({name, true});
  }

  for (std::size_t index = 0; index < runs.size(); ++index) {
    RunVerdict& run = runs[index];
    if (!run.counts) {
      marks.open_case = marks.open_case.value_or(index);
      continue;
    }
    if (run.unexplained) {
      marks.unexplained.emplace(index, std::move(*run.unexplained));
    }
    // With no safety part to lose, damage to memory spoils the case.
    const bool right = run.right && (evidence.simulator != nullptr || !run.harms);
    marks.all_right = marks.all_right && right;
    if (const std::optional<std::size_t>& group = evidence.cases.cases[index].group) {
      tried[*group] = true;
      marks.groups[*group].passed = marks.groups[*group].passed && right;
    }
  }

  // A group with no decided case passes only if all the other cases do.
  for (std::size_t group = 0; group < tried.size(); ++group) {
    marks.groups[group].passed = tried[group] ? marks.groups[group].passed : marks.all_right;
  }
  return marks;
}

/// Adds points and findings for these runs. The evidence has a device only if some are its own.
Result judge_runs(const Evidence& evidence, RunVerdicts runs, Result result) {
  const Observation& decider = evidence.device != nullptr ? *evidence.device : *evidence.simulator;
  std::vector<Finding>& findings = result.findings;
  std::vector<Finding> unsafe;
  if (evidence.simulator != nullptr) {
    unsafe = safety_findings(evidence, *evidence.simulator);
    if (const std::optional<Finding> finding = order_finding(evidence);
        finding && !has_error(unsafe)) {
      unsafe.push_back(*finding);
    }
  }
  if (evidence.device != nullptr && !has_error(unsafe)) {
    append(unsafe, safety_findings(evidence, *evidence.device));
  }
  append(findings, unsafe);
  const bool safe = !has_error(findings);
  if (decider.ending != Ending::completed) {
    findings.push_back(ending_finding(evidence, decider));
  }

  const OutputMarks marks = mark_outputs(evidence, std::move(runs));
  if (!marks.unexplained.empty() && std::none_of(unsafe.begin(), unsafe.end(), spoils_any_output)) {
    findings.push_back(output_finding(evidence, marks.unexplained));
  }
  result.groups = marks.groups;
  award_output(result);

  // Leaving out a barrier or a guard must never be what brings a kernel within its budget.
  if (marks.all_right && safe && evidence.simulator != nullptr) {
    result.safety.earned = result.safety.possible;
    result.costs = measured_costs(evidence);
    const std::vector<Finding> wasteful = efficiency_findings(evidence);
    result.efficiency.earned = has_error(wasteful) ? 0 : result.efficiency.possible;
    append(findings, wasteful);
  }
  if (marks.open_case && !has_error(findings)) {
    findings.push_back(given_up_note(evidence, *marks.open_case));
  }
  return result;
}

Evidence without_device(Evidence evidence) {
  evidence.device = nullptr;
  return evidence;
}

/// The better of the simulator's mark and the device's.
Result judge_with_second_opinion(const Evidence& evidence, const Result& start) {
  RunVerdicts simulated = run_verdicts(evidence.cases, *evidence.simulator);
  RunVerdicts on_device = run_verdicts(evidence.cases, *evidence.device);
  const std::optional<std::size_t> device_worse = first_worse_run(on_device, simulated);
  const std::optional<std::size_t> device_better = first_worse_run(simulated, on_device);

  // A device that fails where the simulator does not is not believed on other cases either.
  const bool fills_in = !device_worse && !evidence.simulator->given_up.empty();
  for (std::size_t index = 0; fills_in && index < simulated.size(); ++index) {
    if (!simulated[index].counts) {
      simulated[index] = on_device[index];
    }
  }
  Result result =
      judge_runs(fills_in ? evidence : without_device(evidence), std::move(simulated), start);
  if (device_better) {
    if (Result other = judge_runs(evidence, std::move(on_device), start);
        other.points().earned > result.points().earned) {
      other.findings.push_back(overruled_simulator_note(evidence, *device_better));
      other.second_opinion = Opinion::disagreed;
      return other;
    }
  }
  const std::optional<std::size_t> difference = device_worse ? device_worse : device_better;
  if (difference) {
    result.findings.push_back(overruled_device_note(evidence, *difference));
  }
  result.second_opinion = difference ? Opinion::disagreed : Opinion::agreed;
  return result;
}

Result judge_by_simulator(const Evidence& evidence, Result result) {
  const bool asked = evidence.device != nullptr && needs_device(evidence);
  if (asked && evidence.device->ending != Ending::broke_down) {
    return judge_with_second_opinion(evidence, result);
  }
  result = judge_runs(without_device(evidence), run_verdicts(evidence.cases, *evidence.simulator),
                      std::move(result));
  if (asked) {
    result.findings.push_back(failed_device_note(*evidence.device));
    result.second_opinion = Opinion::failed;
  } else if (const std::optional<Build>& build = evidence.simulator->build;
             build && has_bad_format(*build)) {
    result.second_opinion = Opinion::withheld;
  }
  return result;
}

Result judge_by_device(const Evidence& evidence, Result result) {
  result = judge_runs(evidence, run_verdicts(evidence.cases, *evidence.device), std::move(result));
  result.findings.push_back(
      {.code = Code::not_checked,
       .severity = Severity::note,
       .title = "safety and efficiency were not checked",
       .explanation = "That takes the simulator, which --outputs-only leaves out. These points are "
                      "for the output alone."});
  return result;
}

}  // namespace

Result blank_result(const Exercise& exercise, bool outputs_only) {
  constexpr Weights weights;
  const double efficiency = exercise.budget ? weights.efficiency : 0;
  const double unit = exercise.points / (weights.output + weights.safety + efficiency);
  Result result;
  result.name = exercise.name;
  result.lab = exercise.lab;
  result.output.possible = unit * weights.output;
  // Host code is judged by its record, with no simulator.
  if (!outputs_only || exercise.host) {
    result.safety.possible = unit * weights.safety;
    result.efficiency.possible = unit * efficiency;
  }
  return result;
}

std::optional<Result> judge_text(const Exercise& exercise, const Source& source,
                                 bool outputs_only) {
  Result result = blank_result(exercise, outputs_only);
  if (const auto& refusal = source.refusal) {
    result.status = Status::failed;
    result.findings.push_back({.code = Code::build_error,
                               .line = refusal->line,
                               .title = refusal->title,
                               .excerpts = {{refusal->line, ""}},
                               .explanation = refusal->advice});
  } else if (is_untouched_stub(source.text, exercise)) {
    result.status = Status::not_started;
  } else {
    return std::nullopt;
  }
  finish(result, source);
  return result;
}

bool needs_device(const Evidence& evidence) {
  const Observation& simulator = *evidence.simulator;
  if (simulator.ending != Ending::completed || !simulator.build ||
      has_bad_format(*simulator.build) || has_error(program_findings(evidence, simulator))) {
    return false;
  }
  bool writes = !simulator.given_up.empty();
  for (const auto& [index, outcome] : simulator.outcomes) {
    if (shows_undefined_behaviour(outcome)) {
      return false;
    }
    writes = writes || !outcome.store_lines.empty();
  }
  return writes && !order_finding(evidence);
}

Result judge(const Evidence& evidence) {
  Result result = blank_result(evidence.exercise, evidence.simulator == nullptr);
  const Observation& first = evidence.simulator != nullptr ? *evidence.simulator : *evidence.device;
  const auto unchecked = [&](Finding reason) {
    Result blank = blank_result(evidence.exercise, evidence.simulator == nullptr);
    blank.findings = {std::move(reason)};
    finish(blank, evidence.source);
    return blank;
  };
  if (std::optional<Finding> reason = breakdown(evidence, first)) {
    return unchecked(std::move(*reason));
  }

  result.findings = program_findings(evidence, first);
  if (!is_disqualified(result.findings, first)) {
    result = evidence.simulator != nullptr ? judge_by_simulator(evidence, std::move(result))
                                           : judge_by_device(evidence, std::move(result));
    if (first.given_up.size() == evidence.cases.cases.size() &&
        result.second_opinion != Opinion::agreed) {
      return unchecked(breakdown_note("every case is too much work for the simulator",
                                      "This exercise needs a device."));
    }
  }
  if (!trim(first.printed).empty()) {
    result.findings.push_back(printed_note(first.printed));
  }

  result.status = status_of(result);
  finish(result, evidence.source);
  return result;
}

}  // namespace gpulab
