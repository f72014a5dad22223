#include "check/trace/follower.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "base/text/text.hpp"

namespace gpulab {

Follower::Follower(const Kind& kind, const Source& source, const CheckSettings& settings,
                   Trial trial)
    : kind_(kind), source_(source), settings_(settings), run_{std::move(trial)} {
  const Planning planning = kind.planner(source)({&run_.trial}, std::nullopt);
  if (has_error(planning.findings)) {
    throw std::runtime_error("the launch code fails on this case, so no kernel runs");
  }
  planning.rewrite({&run_.trial});
  if (run_.trial.plan().steps.empty()) {
    throw std::runtime_error("the launch code launches no kernel on this case");
  }
  Observation seen = observe({});
  run_.kernels = kind.named_kernels(seen.build.value_or(Build{}));
  run_.outcome = std::move(seen.outcomes.at(0));
}

Observation Follower::observe(Run run) const {
  run.lent = &run_.trial.plan();
  Observation seen =
      run_on_simulator(kind_.job(source_.program, {std::move(run)}), settings_.limits.simulator);
  if (seen.outcomes.empty()) {
    throw std::runtime_error(
        seen.ending == Observation::Ending::completed
            ? "the kernel cannot run until the errors that the check finds are fixed"
            : fmt::format("the simulator could not follow the case {}: {}{}", run_.trial.name(),
                          trim(seen.reason), seen.met_limit ? "\nTry a smaller case." : ""));
  }
  return seen;
}

Journal Follower::journal_of(Following following) const {
  following.wanted = true;
  if (did_not_end(run_.outcome)) {
    following.endless_step = run_.outcome.faults.back().step;
  }
  return std::move(
      observe({.traced = true, .following = std::move(following)}).outcomes.at(0).journal);
}

void Follower::follow_cell(FollowedCell cell) {
  const Element element = run_.trial.plan().buffers.at(cell.buffer).element;
  run_.outcome.journal.links = journal_of({.buffer = cell.buffer,
                                           .offset = cell.index * size_of(element),
                                           .after_step = cell.after_step})
                                   .links;
  run_.cell = std::move(cell);
}

void Follower::follow_items(std::vector<Followed> items) {
  Journal journal = journal_of({.items = items});
  run_.items = std::move(items);
  journal.links = std::move(run_.outcome.journal.links);
  run_.outcome.journal = std::move(journal);
}

}  // namespace gpulab
