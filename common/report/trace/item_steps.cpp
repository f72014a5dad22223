#include "report/trace/item_steps.hpp"

namespace gpulab {
namespace {

void add_moment(std::vector<LineStep>& steps, const Moment& next) {
  const Moment* last = steps.empty() ? nullptr : &steps.back().back();
  const bool follows_on = last != nullptr && next.by.line == last->by.line && next.skipped == 0 &&
                          last->kind != Moment::Kind::waits;
  if (follows_on && next.rounds == last->rounds) {
    steps.back() = {steps.back().data(), steps.back().size() + 1};
    return;
  }
  // The counter of a `for` is set before a round starts, and belongs with that round's test.
  if (follows_on && next.kind == Moment::Kind::tests && last->kind == Moment::Kind::sets) {
    steps.back() = steps.back().first(steps.back().size() - 1);
    if (steps.back().empty()) {
      steps.pop_back();
    }
    steps.emplace_back(last, 2);
    return;
  }
  steps.emplace_back(&next, 1);
}

}  // namespace

std::vector<ItemSteps> steps_by_item(const Journal& journal) {
  std::vector<ItemSteps> items;
  for (const Moment& moment : journal.moments) {
    if (items.empty() || !items.back().is({moment.by.step, moment.by.group, moment.by.item})) {
      items.push_back({moment.by});
    }
    add_moment(items.back().steps, moment);
  }
  return items;
}

}  // namespace gpulab
