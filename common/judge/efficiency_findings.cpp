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

}  // namespace gpulab
