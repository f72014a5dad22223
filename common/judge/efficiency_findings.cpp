#include <fmt/core.h>

#include <algorithm>

#include "judge/findings.hpp"
#include "judge/naming.hpp"

namespace gpulab {
namespace {

/// The simulator's run of the budget's case, if it got that far.
const std::pair<const std::size_t, Outcome>* measured_run(const Evidence& evidence) {
  for (const auto& run : evidence.simulator->outcomes) {
    if (!evidence.cases.cases.at(run.first).group &&
        !evidence.simulator->given_up.contains(run.first)) {
      return &run;
    }
  }
  return nullptr;
}

Finding over_budget(const MeasuredCost& cost, const Costs& costs) {
  std::vector<std::pair<std::uint64_t, int>> by_cost;
  for (const auto& [line, counts] : costs) {
    by_cost.emplace_back(counts.at(static_cast<std::size_t>(cost.metric)), line);
  }
  std::sort(by_cost.rbegin(), by_cost.rend());

  const MetricText& text = text_of(cost.metric);
  Finding finding{.code = Code::over_budget,
                  .line = by_cost.front().second,
                  .title = fmt::format("{} {}, where the budget allows {}", cost.measured,
                                       text.unit, cost.allowed),
                  .explanation = std::string(text.meaning)};
  for (const auto& [amount, line] : by_cost) {
    const bool notable = amount * 5 >= cost.measured;
    if (finding.excerpts.empty() || notable) {
      finding.excerpts.push_back({line, fmt::format("{} of them", amount)});
    }
  }
  return finding;
}

bool one_item_does_everything(const Observation& simulator) {
  constexpr std::uint64_t enough_to_tell = 200;
  bool seen = false;
  for (const auto& [index, outcome] : simulator.outcomes) {
    if (outcome.global_accesses >= enough_to_tell) {
      if (outcome.accesses_by_busiest_item * 10 < outcome.global_accesses * 9) {
        return false;
      }
      seen = true;
    }
  }
  return seen;
}

}  // namespace

std::vector<MeasuredCost> measured_costs(const Evidence& evidence) {
  std::vector<MeasuredCost> costs;
  if (const auto* run = measured_run(evidence)) {
    for (const Limit& limit : evidence.exercise.budget->limits) {
      costs.push_back({limit.metric, total(run->second.costs, limit.metric), limit.most});
    }
  }
  return costs;
}

std::vector<Finding> efficiency_findings(const Evidence& evidence) {
  std::vector<Finding> findings;
  for (const MeasuredCost& cost : measured_costs(evidence)) {
    if (cost.measured > cost.allowed) {
      const auto& [index, outcome] = *measured_run(evidence);
      findings.push_back(over_budget(cost, outcome.costs));
      findings.back().seen_with =
          describe_launch(evidence.exercise, evidence.cases.cases[index].trial);
    }
  }
  // On a CPU that may be the best plan, and the budget speaks for a GPU.
  if (findings.empty() && !evidence.exercise.has_launch_code &&
      one_item_does_everything(*evidence.simulator)) {
    findings.push_back(
        {.code = Code::over_budget,
         .severity = Severity::warning,
         .line = named_kernels(evidence).front().line,
         .title = "one work-item does all the work",
         .explanation =
             "This costs no points here, but a single work-item is far "
             "slower than a CPU core. A GPU is quick only when thousands share the work."});
  }
  return findings;
}

}  // namespace gpulab
