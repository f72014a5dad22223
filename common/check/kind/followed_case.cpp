#include "check/kind/followed_case.hpp"

#include <algorithm>
#include <span>

namespace gpulab {

std::optional<Comparison> FollowedCase::comparison_for(std::size_t buffer) const {
  const Expectation* last = nullptr;
  for (const Expectation& expectation : trial.expectations()) {
    last = expectation.buffer.index == buffer ? &expectation : last;
  }
  if (last == nullptr || did_not_end(outcome)) {
    return std::nullopt;
  }
  return Comparison(trial, *last, outcome);
}

const Bytes& FollowedCase::last_content(std::size_t buffer) const {
  const Bytes& left = outcome.buffers.at(buffer);
  return left.empty() ? trial.plan().buffers.at(buffer).bytes : left;
}

bool FollowedCase::is_result(std::size_t buffer) const {
  return (cell && cell->buffer == buffer) ||
         std::ranges::any_of(trial.expectations(), [&](const Expectation& expectation) {
           return expectation.buffer.index == buffer && !expectation.advisory;
         });
}

std::optional<Comparison> FollowedCase::mismatch() const {
  return did_not_end(outcome) ? std::nullopt : first_mismatch(trial, outcome);
}

std::size_t launch_number_of(const Plan& plan, std::size_t step) {
  return static_cast<std::size_t>(
      std::ranges::count(std::span(plan.steps).first(step + 1), Step::Kind::launch, &Step::kind));
}

std::size_t launch_count(const Plan& plan) {
  return static_cast<std::size_t>(std::ranges::count(plan.steps, Step::Kind::launch, &Step::kind));
}

ItemIds ids_of(const Range& range, uint group, uint item) {
  ItemIds ids;
  std::size_t groups_left = group;
  std::size_t items_left = item;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t groups = range.global[axis] / range.local[axis];
    ids.group[axis] = groups_left % groups;
    ids.local[axis] = items_left % range.local[axis];
    ids.global[axis] = range.offset[axis] + ids.group[axis] * range.local[axis] + ids.local[axis];
    groups_left /= groups;
    items_left /= range.local[axis];
  }
  return ids;
}

std::optional<Followed> find_item(const Plan& plan, std::size_t step, const Triple& global_id) {
  const Range& range = plan.steps.at(step).range;
  std::size_t group = 0;
  std::size_t item = 0;
  for (std::size_t axis = 3; axis-- > 0;) {
    const std::size_t place = global_id[axis] - range.offset[axis];
    if (place >= range.global[axis] || plan.steps[step].kind != Step::Kind::launch) {
      return std::nullopt;
    }
    group = group * (range.global[axis] / range.local[axis]) + place / range.local[axis];
    item = item * range.local[axis] + place % range.local[axis];
  }
  return Followed{step, static_cast<uint>(group), static_cast<uint>(item)};
}

}  // namespace gpulab
