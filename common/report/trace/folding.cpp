#include "report/trace/folding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace gpulab {
namespace {

using LineSteps = std::span<const LineStep>;

const Round* round_at(const LineStep& step, std::size_t depth) {
  return depth < step.back().rounds.size() ? &step.back().rounds[depth] : nullptr;
}

class LoopFolder {
 public:
  LoopFolder(std::uint64_t kept_time, std::size_t rounds_at_each_end)
      : kept_time_(kept_time), ends_(rounds_at_each_end) {}

  std::vector<FoldedStep> fold(LineSteps steps) && {
    add_steps(steps, 0);
    return std::move(rows_);
  }

 private:
  /// These lie within `depth` loops, or more.
  void add_steps(LineSteps steps, std::size_t depth) {
    while (!steps.empty()) {
      std::vector<LineSteps> rounds = take_rounds(steps, depth);
      if (!rounds.empty()) {
        add_loop(rounds, depth);
        continue;
      }
      const bool gap_is_told = !rows_.empty() && rows_.back().step.empty();
      if (steps.front().front().skipped > 0 && !gap_is_told) {
        rows_.push_back({{}, "the middle of a long run is left out"});
      }
      rows_.push_back({steps.front()});
      steps = steps.subspan(1);
    }
  }

  /// Those of the loop that the steps start with, if they do.
  static std::vector<LineSteps> take_rounds(LineSteps& steps, std::size_t depth) {
    std::vector<LineSteps> rounds;
    const Round* first = round_at(steps.front(), depth);
    while (!steps.empty()) {
      const Round* round = round_at(steps.front(), depth);
      if (round == nullptr || round->loop != first->loop) {
        break;
      }
      const auto end = std::ranges::find_if(steps, [&](const LineStep& step) {
        return round_at(step, depth) == nullptr || *round_at(step, depth) != *round;
      });
      rounds.emplace_back(steps.begin(), end);
      steps = {end, steps.end()};
    }
    return rounds;
  }

  void add_loop(const std::vector<LineSteps>& rounds, std::size_t depth) {
    const auto has = [](LineSteps round, auto is_wanted) {
      return std::ranges::any_of(
          round, [&](const LineStep& step) { return std::ranges::any_of(step, is_wanted); });
    };
    // The test that ends a loop counts as a round of its own.
    const bool ends_in_test =
        rounds.back().size() == 1 && rounds.back().front().back().kind == Moment::Kind::tests;
    const std::size_t full_rounds = rounds.size() - (ends_in_test ? 1 : 0);
    std::size_t troubled = 0;
    uint shown = 0;
    for (std::size_t index = 0; index < rounds.size(); ++index) {
      const bool tells =
          has(rounds[index],
              [](const Moment& moment) { return moment.races || moment.flaw != Flaw::none; }) &&
          troubled++ < ends_;
      if (full_rounds > 2 * ends_ + 2 && index >= ends_ && index + ends_ < full_rounds && !tells &&
          !has(rounds[index], [&](const Moment& moment) {
            return kept_time_ != 0 && moment.by.time == kept_time_;
          })) {
        continue;
      }
      const Round& round = rounds[index].front().back().rounds[depth];
      if (index > 0 && round.number > shown + 1) {
        rows_.push_back(
            {{},
             round.number == shown + 2
                 ? fmt::format("round {} of the loop on line {} is left out", shown + 1, round.line)
                 : fmt::format("rounds {} to {} of the loop on line {} are left out", shown + 1,
                               round.number - 1, round.line)});
      }
      shown = round.number;
      add_steps(rounds[index], depth + 1);
    }
  }

  std::uint64_t kept_time_;
  std::size_t ends_;
  std::vector<FoldedStep> rows_;
};

}  // namespace

std::vector<FoldedStep> fold_loops(const ItemSteps& item, std::uint64_t kept_time,
                                   std::size_t room) {
  const auto moments_in = [](const std::vector<FoldedStep>& rows) {
    std::size_t count = 0;
    for (const FoldedStep& row : rows) {
      count += row.step.size();
    }
    return count;
  };
  std::vector<FoldedStep> rows =
      LoopFolder(kept_time, std::numeric_limits<uint>::max()).fold(item.steps);
  for (std::size_t ends = 2; ends > 0 && moments_in(rows) > room; --ends) {
    rows = LoopFolder(kept_time, ends).fold(item.steps);
  }
  return rows;
}

std::vector<FoldedStep> around_trouble(std::vector<FoldedStep> rows) {
  constexpr std::ptrdiff_t before = 12;
  constexpr std::ptrdiff_t after = 4;
  const auto first = std::ranges::find_if(rows, [](const FoldedStep& row) {
    return std::ranges::any_of(row.step, [](const Moment& moment) {
      return moment.races || moment.flaw == Flaw::stray ||
             (moment.flaw != Flaw::none && moment.kind == Moment::Kind::writes);
    });
  });
  const std::ptrdiff_t place = first - rows.begin();
  if (first == rows.end()) {
    return rows;
  }
  if (rows.end() - first > 2 * after) {
    rows.erase(first + after, rows.end());
    rows.push_back({{}, "later steps are left out"});
  }
  if (place > before + after) {
    rows.erase(rows.begin(), rows.begin() + place - before);
    rows.insert(rows.begin(), {{}, "earlier steps are left out"});
  }
  return rows;
}

}  // namespace gpulab
