// What an answer printed, from the case that helps its author most.

#include <algorithm>

#include "base/text/text.hpp"
#include "judge/findings.hpp"

namespace gpulab {
namespace {

Finding note_with_lines(std::string title, const std::string& printed, std::string case_name = {}) {
  constexpr std::size_t most_lines = 12;
  std::vector<std::string> lines = split_lines(printed);
  if (lines.size() > most_lines) {
    lines.resize(most_lines);
    lines.emplace_back("...");
  }
  return {.code = Code::printed,
          .severity = Severity::note,
          .title = std::move(title),
          .table = lines,
          .case_name = std::move(case_name)};
}

/// The failing case that the first error names, or else the smallest.
std::optional<std::size_t> failing_case(const Evidence& evidence,
                                        const std::vector<Finding>& findings) {
  const auto error = std::ranges::find(findings, Severity::error, &Finding::severity);
  std::optional<std::size_t> smallest;
  for (const auto& [index, outcome] : evidence.simulator->outcomes) {
    const Trial& trial = evidence.trial(index);
    if (error == findings.end() || evidence.simulator->given_up.contains(index) ||
        !(shows_undefined_behaviour(outcome) || modified_input(trial, outcome) ||
          first_mismatch(trial, outcome))) {
      continue;
    }
    if (error->case_name == trial.name()) {
      return index;
    }
    smallest = smallest.value_or(index);
  }
  return smallest;
}

}  // namespace

std::vector<Finding> printed_note(const std::string& printed, std::string_view printer) {
  if (trim(printed).empty()) {
    return {};
  }
  return {
      note_with_lines(std::string(printer) + " prints, starting with the smallest case", printed)};
}

std::vector<Finding> kernel_printed_note(const Evidence& evidence,
                                         const std::vector<Finding>& findings) {
  if (evidence.simulator == nullptr) {
    return printed_note(evidence.device->printed, "the kernel");
  }
  const Observation& seen = *evidence.simulator;
  const auto is_printf = [](const Feature& feature) {
    return feature.kind == Feature::Kind::built_in && feature.name == "printf";
  };
  if (!seen.build || std::ranges::none_of(seen.build->features, is_printf)) {
    return {};
  }
  const auto prints = [](const auto& run) { return !trim(run.second.printed).empty(); };
  if (const std::optional<std::size_t> index = failing_case(evidence, findings)) {
    const auto& run = *seen.outcomes.find(*index);
    return {note_with_lines((prints(run) ? "the kernel prints this in the failing case, "
                                         : "the kernel prints nothing in the failing case, ") +
                                evidence.describe(*index),
                            prints(run) ? run.second.printed : "", evidence.trial(*index).name())};
  }
  const auto run = std::ranges::find_if(seen.outcomes, prints);
  if (run == seen.outcomes.end()) {
    return {};
  }
  return {note_with_lines("the kernel prints this with " + evidence.describe(run->first),
                          run->second.printed, evidence.trial(run->first).name())};
}

}  // namespace gpulab
