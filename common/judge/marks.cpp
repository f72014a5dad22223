#include "judge/marks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "course/source/signature.hpp"

namespace gpulab {
namespace {

std::vector<GroupMark> group_marks(const CaseSet& cases, const Testimony& testimony,
                                   bool all_right) {
  std::vector<std::optional<bool>> passed(cases.group_names.size());
  for (std::size_t index = 0; index < cases.cases.size(); ++index) {
    if (const auto group = cases.cases[index].group; group && testimony.right[index]) {
      passed[*group] = passed[*group].value_or(true) && *testimony.right[index];
    }
  }
  std::vector<GroupMark> groups;
  for (std::size_t group = 0; group < passed.size(); ++group) {
    // A group with no decided case passes only if all the other cases do.
    groups.push_back({cases.group_names[group], passed[group].value_or(all_right)});
  }
  if (const std::optional<GroupMark>& further = testimony.further_group) {
    groups.push_back(
        {further->name, further->passed && std::ranges::any_of(groups, &GroupMark::passed)});
  }
  return groups;
}

/// The limits earn their shares in order: none counts after one that is missed.
double mark_budget(const Budget& budget, const Testimony& testimony, Verdict& verdict) {
  std::size_t kept = 0;
  for (const Limit& limit : budget.limits) {
    auto [amount, finding] = testimony.spending(limit.metric);
    verdict.costs.push_back({limit.metric, amount, limit.most});
    if (amount > limit.most) {
      const MetricText& text = text_of(limit.metric);
      finding.code = Code::over_budget;
      finding.title =
          fmt::format("{} {}, where the budget allows {}", amount, text.unit, limit.most);
      finding.explanation = trim(fmt::format("{} {}", finding.explanation, text.meaning));
      verdict.findings.push_back(std::move(finding));
    } else if (kept + 1 == verdict.costs.size()) {
      ++kept;
    }
  }
  return budget.limits.empty()
             ? 1
             : static_cast<double>(kept) / static_cast<double>(budget.limits.size());
}

}  // namespace

Verdict mark(const Exercise& exercise, const CaseSet& cases, Testimony testimony) {
  Verdict verdict{Verdict::State::marked, testimony.outputs_only, std::move(testimony.findings)};
  const bool all_right = std::ranges::count(testimony.right, std::optional(false)) == 0;
  verdict.groups = group_marks(cases, testimony, all_right);
  verdict.shares.output =
      static_cast<double>(std::ranges::count_if(verdict.groups, &GroupMark::passed)) /
      static_cast<double>(verdict.groups.size());
  verdict.shares.output = std::max(verdict.shares.output, testimony.least_output);
  // Leaving out a barrier or a guard must never be what brings an answer within its budget.
  const bool sound = all_right && !has_error(verdict.findings) && !verdict.outputs_only;
  double efficiency = 1;
  if (exercise.budget && testimony.spending && (sound || testimony.is_only_slow)) {
    efficiency = mark_budget(*exercise.budget, testimony, verdict);
  }
  verdict.shares.safety = sound ? 1 : 0;
  verdict.shares.efficiency = sound ? efficiency : 0;
  return verdict;
}

std::optional<Verdict> judge_text(const Exercise& exercise, const Source& source) {
  if (const auto& refusal = source.refusal) {
    return Verdict{
        .state = Verdict::State::marked,
        .findings = {at_line(Code::build_error, refusal->line, refusal->title, refusal->advice)}};
  }
  return is_untouched_stub(source.text, exercise)
             ? std::optional(Verdict{Verdict::State::not_started})
             : std::nullopt;
}

}  // namespace gpulab
