#include "judge/judge.hpp"

#include <algorithm>

#include "judge/agreement.hpp"
#include "judge/findings.hpp"
#include "source/signature.hpp"
#include "text/text.hpp"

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

/// Why there can be no mark, if so.
std::optional<Finding> breakdown(const Evidence& evidence) {
  for (const Observation* observation : {evidence.simulator, evidence.device}) {
    if (observation != nullptr && observation->ending == Ending::broke_down) {
      return breakdown_note(
          observation == evidence.simulator ? "the simulator failed" : "the device failed",
          observation->reason);
    }
  }
  const Observation* device = evidence.device;
  if (evidence.simulator == nullptr && !device->build && device->ending == Ending::crashed) {
    return breakdown_note("the device's compiler crashed", "");
  }
  return std::nullopt;
}

Finding overruled_device_note(const Evidence& evidence) {
  Finding note{.code = Code::device_overruled,
               .severity = Severity::note,
               .title = "this device fails where the simulator finds the kernel sound and right",
               .explanation =
                   "Most likely its compiler is at fault, so the simulator's runs gave the points. "
                   "It could also be something that OpenCL leaves to the device, such as "
                   "converting a float that is out of range."};
  if (const std::optional<Build>& build = evidence.device->build; build && !build->succeeded) {
    const Finding complaint = compiler_findings(*build).front();
    note.line = complaint.line;
    note.excerpts = complaint.excerpts;
    note.table = {complaint.title};
  }
  return note;
}

struct OutputMarks {
  std::vector<GroupMark> groups;
  bool all_right = true;
  /// By case: the wrong outputs that no fault in the same run accounts for.
  std::map<std::size_t, Comparison> unexplained;
};

bool is_explained(const Trial& trial, const Outcome& outcome) {
  return std::any_of(outcome.faults.begin(), outcome.faults.end(), [&](const Fault& fault) {
    return is_undefined_behaviour(fault.kind) && !stems_from_earlier_launch(trial, outcome, fault);
  });
}

/// Such a fault spoils outputs even in runs where it does not show. A stray access does not.
bool spoils_any_output(const Finding& finding) {
  return finding.severity == Severity::error &&
         (finding.code == Code::race || finding.code == Code::uninitialised ||
          finding.code == Code::divergent_barrier);
}

OutputMarks mark_outputs(const Evidence& evidence, const Observation& decider) {
  const bool on_simulator = &decider == evidence.simulator;
  OutputMarks marks;
  std::vector<bool> tried(evidence.cases.group_names.size());
  for (const std::string& name : evidence.cases.group_names) {
    marks.groups.push_back({name, true});
  }

  for (std::size_t index = 0; index < evidence.cases.cases.size(); ++index) {
    const auto& [trial, group] = evidence.cases.cases[index];
    if (on_simulator && !trial.shape().simulated) {
      continue;
    }
    const auto found = decider.outcomes.find(index);
    const bool ran = found != decider.outcomes.end();
    bool right = ran && came_out_right(trial, found->second);
    if (ran && !right && !is_explained(trial, found->second)) {
      if (std::optional<Comparison> mismatch = first_mismatch(trial, found->second)) {
        marks.unexplained.emplace(index, std::move(*mismatch));
      }
    }
    // With no safety part to lose, damage to memory spoils the case.
    if (right && evidence.simulator == nullptr) {
      right = !shows_undefined_behaviour(found->second) && !modified_input(trial, found->second);
    }
    marks.all_right = marks.all_right && right;
    if (group) {
      tried[*group] = true;
      marks.groups[*group].passed = marks.groups[*group].passed && right;
    }
  }

  // A group that is too large for the simulator goes the way of the rest.
  for (std::size_t group = 0; group < tried.size(); ++group) {
    marks.groups[group].passed = tried[group] ? marks.groups[group].passed : marks.all_right;
  }
  return marks;
}

void judge_runs(const Evidence& evidence, Result& result) {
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

  const OutputMarks marks = mark_outputs(evidence, decider);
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
  if (simulator.ending != Ending::completed || has_error(program_findings(evidence, simulator))) {
    return false;
  }
  bool writes = false;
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
  if (std::optional<Finding> reason = breakdown(evidence)) {
    result.findings.push_back(std::move(*reason));
    finish(result, evidence.source);
    return result;
  }

  const Observation& first = evidence.simulator != nullptr ? *evidence.simulator : *evidence.device;
  result.findings = program_findings(evidence, first);
  if (!is_disqualified(result.findings, first)) {
    Evidence believed = evidence;
    if (device_contradicts_simulator(evidence)) {
      believed.device = nullptr;
      result.findings.push_back(overruled_device_note(evidence));
    }
    judge_runs(believed, result);
    if (evidence.simulator == nullptr) {
      result.findings.push_back(
          {.code = Code::not_checked,
           .severity = Severity::note,
           .title = "safety and efficiency were not checked",
           .explanation =
               "That takes the Oclgrind simulator. These points are for the output alone."});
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
