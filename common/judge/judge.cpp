#include "judge/judge.hpp"

#include <algorithm>

#include "judge/agreement.hpp"
#include "judge/findings.hpp"
#include "judge/points.hpp"

namespace gpulab {
namespace {

using Ending = Observation::Ending;

/// What can be said of the program before it runs.
std::vector<Finding> program_findings(const Evidence& evidence, const Observation& observation) {
  if (!observation.build) {
    return {ending_finding(evidence, observation)};
  }
  std::vector<Finding> findings = build_findings(evidence, *observation.build);
  if (observation.build->succeeded) {
    append(findings, evidence.kind.misfits(evidence, *observation.build));
    append(findings, rule_findings(evidence, *observation.build));
  }
  return findings;
}

/// Whether the program earns nothing, whatever it computes.
bool is_disqualified(const std::vector<Finding>& findings, const Observation& observation) {
  return std::ranges::any_of(findings,
                             [](const Finding& finding) {
                               return finding.severity == Severity::error &&
                                      finding.code != Code::not_portable;
                             }) ||
         !observation.build->succeeded ||
         std::ranges::any_of(observation.build->features, prevents_running);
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
  return std::ranges::any_of(build.features, [](const Feature& feature) {
    return feature.kind == Feature::Kind::bad_format;
  });
}

bool is_told(const std::vector<Finding>& findings, Code code) {
  return std::ranges::any_of(findings, [&](const Finding& finding) {
    return finding.severity == Severity::error && finding.code == code;
  });
}

/// Whether the outputs are wrong only where undefined behaviour shows, and right in a whole group.
bool has_right_method(const CaseSet& cases, const RunVerdicts& runs) {
  std::map<std::size_t, bool> groups;
  for (std::size_t index = 0; index < runs.size(); ++index) {
    const RunVerdict& run = runs[index];
    if (!run.counts || !cases.cases[index].group) {
      continue;
    }
    if (!run.right && (!run.harms || run.unexplained)) {
      return false;
    }
    groups.emplace(*cases.cases[index].group, true).first->second &= run.right || run.right_one_way;
  }
  return std::ranges::any_of(groups, [](const auto& group) { return group.second; });
}

bool is_only_slow(const Observation& simulator, const std::vector<Finding>& findings) {
  return std::ranges::all_of(findings,
                             [](const Finding& finding) {
                               return finding.severity != Severity::error ||
                                      finding.code == Code::timeout;
                             }) &&
         std::ranges::all_of(simulator.outcomes, [](const auto& run) {
           return !did_not_end(run.second) ||
                  run.second.faults.back().detail == Fault::Detail::too_long;
         });
}

/// Serial work is the cause of whatever the budget shows.
void add_serial_work(const Evidence& evidence, const SerialWork& serial, Verdict& verdict) {
  verdict.serial = evidence.require_parallel;
  if (verdict.serial) {
    std::erase_if(verdict.findings,
                  [](const Finding& finding) { return finding.code == Code::over_budget; });
  }
  verdict.findings.push_back(serial_finding(evidence, serial));
}

/// Whether every work-item does the whole job, which takes hours at the size of a large case.
bool repeats_the_job(const Evidence& evidence) {
  const std::optional<SerialWork> serial = serial_work(evidence);
  return serial && serial->kind == SerialWork::Kind::all_do_everything;
}

bool is_safe_for_device(const Evidence& evidence, const Observation& seen) {
  return seen.ending == Ending::completed && seen.build && !has_bad_format(*seen.build) &&
         !has_error(program_findings(evidence, seen)) &&
         std::ranges::none_of(
             seen.outcomes,
             [](const auto& run) { return shows_undefined_behaviour(run.second); }) &&
         (evidence.simulator == nullptr ||
          (!order_finding(evidence) && !repeats_the_job(evidence)));
}

/// Marks these runs, after the `findings` on the program. The evidence has a device only if some
/// runs are its own.
Verdict judge_runs(const Evidence& evidence, RunVerdicts runs, std::vector<Finding> findings) {
  const bool simulated = evidence.simulator != nullptr;
  std::vector<Finding> unsafe;
  if (simulated) {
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
  const Observation& decider = evidence.device != nullptr ? *evidence.device : *evidence.simulator;
  if (decider.ending != Ending::completed) {
    findings.push_back(ending_finding(evidence, decider));
  }

  Testimony testimony{.spending = simulated ? simulated_spending(evidence) : nullptr,
                      .outputs_only = !simulated};
  std::map<std::size_t, Comparison> unexplained;
  constexpr double share_of_right_method = 0.5;
  if (simulated && decider.ending == Ending::completed && has_right_method(evidence.cases, runs) &&
      !is_told(findings, Code::timeout) && !serial_work(evidence)) {
    testimony.least_output = share_of_right_method;
  }
  for (std::size_t index = 0; index < runs.size(); ++index) {
    RunVerdict& run = runs[index];
    // With no safety part to lose, damage to memory spoils the case.
    testimony.right.push_back(run.counts ? std::optional(run.right && (simulated || !run.harms))
                                         : std::nullopt);
    if (run.unexplained && !(run.races && is_told(unsafe, Code::race))) {
      unexplained.emplace(index, std::move(*run.unexplained));
    }
  }
  // These two spoil outputs even in runs where they do not show.
  if (!unexplained.empty() && !is_told(unsafe, Code::uninitialised) &&
      !is_told(unsafe, Code::divergent_barrier)) {
    findings.push_back(output_finding(evidence, unexplained));
  }
  testimony.is_only_slow = simulated && is_only_slow(*evidence.simulator, findings);
  testimony.findings = std::move(findings);

  Verdict verdict = mark(evidence.kind.exercise, evidence.cases, std::move(testimony));
  verdict.safe_for_device = is_safe_for_device(evidence, decider) &&
                            (!simulated || is_safe_for_device(evidence, *evidence.simulator));
  // Where nothing is right, idle work-items are more likely an effect than the cause.
  if (const auto serial =
          simulated && verdict.shares.output > 0 ? serial_work(evidence) : std::nullopt) {
    add_serial_work(evidence, *serial, verdict);
  }
  if (const auto open = std::ranges::find(runs, false, &RunVerdict::counts);
      open != runs.end() && !has_error(verdict.findings)) {
    verdict.findings.push_back(given_up_note(evidence, std::size_t(open - runs.begin())));
  }
  return verdict;
}

Evidence without_device(Evidence evidence) {
  evidence.device = nullptr;
  return evidence;
}

/// The better of the simulator's mark and the device's.
Verdict judge_with_second_opinion(const Evidence& evidence, const std::vector<Finding>& start) {
  RunVerdicts simulated = run_verdicts(evidence, *evidence.simulator);
  RunVerdicts on_device = run_verdicts(evidence, *evidence.device);
  const std::optional<std::size_t> device_worse = first_worse_run(on_device, simulated);
  const std::optional<std::size_t> device_better = first_worse_run(simulated, on_device);

  // A device that fails where the simulator does not is not believed on other cases either.
  // The mark of serial work must not rest on how fast a device is.
  const bool fills_in = !device_worse && !evidence.simulator->given_up.empty() &&
                        !(evidence.require_parallel && serial_work(evidence));
  for (std::size_t index = 0; fills_in && index < simulated.size(); ++index) {
    if (!simulated[index].counts) {
      simulated[index] = on_device[index];
    }
  }
  Verdict verdict =
      judge_runs(fills_in ? evidence : without_device(evidence), std::move(simulated), start);
  if (device_better) {
    const Exercise& exercise = evidence.kind.exercise;
    const Scheme scheme = Scheme::with_points_for(exercise);
    if (Verdict other = judge_runs(evidence, std::move(on_device), start);
        award(exercise, other, scheme).points().earned >
        award(exercise, verdict, scheme).points().earned) {
      other.findings.push_back(overruled_simulator_note(evidence, *device_better));
      other.second_opinion = Opinion::disagreed;
      return other;
    }
  }
  const std::optional<std::size_t> difference = device_worse ? device_worse : device_better;
  if (difference) {
    verdict.findings.push_back(overruled_device_note(evidence, *difference));
  }
  verdict.second_opinion = difference ? Opinion::disagreed : Opinion::agreed;
  return verdict;
}

Verdict judge_by_simulator(const Evidence& evidence, const std::vector<Finding>& start) {
  const bool asked = evidence.device != nullptr && needs_device(evidence);
  if (asked && evidence.device->ending != Ending::broke_down) {
    return judge_with_second_opinion(evidence, start);
  }
  Verdict verdict =
      judge_runs(without_device(evidence), run_verdicts(evidence, *evidence.simulator), start);
  if (asked) {
    verdict.findings.push_back(failed_device_note(*evidence.device));
    verdict.second_opinion = Opinion::failed;
  } else if (const std::optional<Build>& build = evidence.simulator->build;
             build && has_bad_format(*build)) {
    verdict.second_opinion = Opinion::withheld;
  }
  return verdict;
}

}  // namespace

bool needs_device(const Evidence& evidence) {
  const Observation& simulator = *evidence.simulator;
  const bool writes = std::ranges::any_of(
      simulator.outcomes, [](const auto& run) { return !run.second.store_lines.empty(); });
  return (writes || !simulator.given_up.empty()) && is_safe_for_device(evidence, simulator);
}

Verdict judge(const Evidence& evidence) {
  const bool outputs_only = evidence.simulator == nullptr;
  const Observation& first = outputs_only ? *evidence.device : *evidence.simulator;
  if (std::optional<Finding> reason = breakdown(evidence, first)) {
    return {Verdict::State::unchecked, outputs_only, {std::move(*reason)}};
  }
  Verdict verdict{Verdict::State::marked, outputs_only, program_findings(evidence, first)};
  const bool runs = !is_disqualified(verdict.findings, first);
  if (runs && outputs_only) {
    verdict = judge_runs(evidence, run_verdicts(evidence, first), verdict.findings);
    verdict.findings.push_back({.code = Code::not_checked,
                                .severity = Severity::note,
                                .title = "safety and efficiency were not checked",
                                .explanation = "That needs the simulator, which --outputs-only "
                                               "skips. These points are only for the output."});
  } else if (runs) {
    verdict = judge_by_simulator(evidence, verdict.findings);
    if (first.given_up.size() == evidence.cases.cases.size() &&
        verdict.second_opinion != Opinion::agreed) {
      return {.findings = {breakdown_note("every case is too much work for the simulator",
                                          "This exercise needs a device.")}};
    }
  }
  append(verdict.findings, kernel_printed_note(evidence, verdict.findings));
  return verdict;
}

}  // namespace gpulab
