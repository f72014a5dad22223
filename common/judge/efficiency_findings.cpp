#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "judge/access_words.hpp"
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

/// Sentences on the accesses that waste most of the metric, or else on those that count most.
std::string costly_accesses(std::vector<AccessCost> accesses, Metric metric, std::uint64_t total,
                            const Source& source) {
  constexpr std::size_t most_told = 3;
  const auto amount = [&](const AccessCost& access) {
    return access.counts.at(static_cast<std::size_t>(metric));
  };
  const auto waste = [&](const AccessCost& access) {
    const bool can_waste = metric == Metric::sectors || metric == Metric::bank_passes;
    return can_waste && amount(access) > 0 && !access.is_async_copy ? access.wasted : 0;
  };
  const bool wastes = std::ranges::any_of(
      accesses, [&](const AccessCost& access) { return 10 * waste(access) >= total; });
  const auto weight = [&](const AccessCost& access) {
    return wastes ? waste(access) : amount(access);
  };
  std::ranges::stable_sort(accesses, std::greater(), weight);
  std::erase_if(accesses, [&](const AccessCost& access) { return 10 * weight(access) < total; });
  accesses.resize(std::min(accesses.size(), most_told));

  std::vector<std::string> sentences;
  for (const AccessCost& access : accesses) {
    const std::string start =
        fmt::format("On line {}, {} ", access.line, access_name(access, source.lines));
    sentences.push_back(start + (wastes ? request_price_text(access) + ". " + waste_cause(access)
                                        : fmt::format("makes {} of them, in {}.", amount(access),
                                                      count_of(access.requests, "request"))));
  }
  return join(sentences, " ");
}

}  // namespace

std::function<Spending(Metric)> simulated_spending(const Evidence& evidence) {
  for (const auto& run : evidence.simulator->outcomes) {
    if (!evidence.cases.cases.at(run.first).group &&
        !evidence.simulator->given_up.contains(run.first)) {
      return [&](Metric metric) {
        Spending spent = spending_by_line(run.second.costs, metric);
        spent.place.explanation =
            costly_accesses(run.second.accesses, metric, spent.amount, evidence.source);
        spent.place.seen_with = evidence.kind.describe_launch(evidence.trial(run.first), 0);
        spent.place.case_name = evidence.trial(run.first).name();
        return spent;
      };
    }
  }
  return {};
}

}  // namespace gpulab
