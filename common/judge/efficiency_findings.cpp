#include <fmt/core.h>

#include <algorithm>

#include "judge/findings.hpp"

namespace gpulab {
namespace {

Spending spending_by_line(const Costs& costs, Metric metric) {
  std::vector<std::pair<std::uint64_t, int>> by_cost;
  for (const auto& [line, counts] : costs) {
    by_cost.emplace_back(counts.at(static_cast<std::size_t>(metric)), line);
  }
  std::sort(by_cost.rbegin(), by_cost.rend());
  Spending spent{total(costs, metric), {.line = by_cost.empty() ? 0 : by_cost.front().second}};
  for (const auto& [amount, line] : by_cost) {
    const bool notable = amount * 5 >= spent.amount;
    if (spent.place.excerpts.empty() || notable) {
      spent.place.excerpts.push_back({line, fmt::format("{} of them", amount)});
    }
  }
  return spent;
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

std::function<Spending(Metric)> simulated_spending(const Evidence& evidence) {
  for (const auto& run : evidence.simulator->outcomes) {
    if (!evidence.cases.cases.at(run.first).group &&
        !evidence.simulator->given_up.contains(run.first)) {
      return [&](Metric metric) {
        Spending spent = spending_by_line(run.second.costs, metric);
        spent.place.seen_with = evidence.kind.describe_launch(evidence.trial(run.first), 0);
        return spent;
      };
    }
  }
  return {};
}

std::optional<Finding> serial_finding(const Evidence& evidence) {
  if (!evidence.kind.must_share_work() || !one_item_does_everything(*evidence.simulator)) {
    return std::nullopt;
  }
  return Finding{.code = Code::over_budget,
                 .severity = Severity::warning,
                 .line = evidence.named_kernels().front().line,
                 .title = "one work-item does all the work",
                 .explanation =
                     "This costs no points here, but a single work-item is far slower than a CPU "
                     "core. A GPU is quick only when thousands share the work."};
}

}  // namespace gpulab
