#include "check/trace/inquiry.hpp"

#include <algorithm>

#include "check/trace/places.hpp"
#include "judge/fault_wording.hpp"

namespace gpulab {
namespace {

constexpr uint most_moments_of_one = 4000;

/// The fault behind the verdict's first error that is one.
const Fault* told_fault(const FollowedCase& run, const Verdict& verdict) {
  for (const Finding& finding : verdict.findings) {
    for (const Fault& fault : run.outcome.faults) {
      if (finding.severity == Severity::error && finding.case_name == run.trial.name() &&
          word_fault(fault, run.trial.plan().steps.at(fault.step).range).code == finding.code) {
        return &fault;
      }
    }
  }
  return did_not_end(run.outcome) ? &run.outcome.faults.back() : nullptr;
}

std::vector<Followed> items_at_fault(const Plan& plan, const Fault& fault) {
  std::vector<Followed> items;
  const bool has_other = fault.other.line != 0 || fault.other.action == Action::leave;
  for (const Actor* actor : {&fault.actor, has_other ? &fault.other : &fault.actor}) {
    const std::optional<Followed> item = find_item(plan, fault.step, actor->global_id);
    if (item && (items.empty() || actor->global_id != fault.actor.global_id)) {
      items.push_back(*item);
    }
  }
  return items;
}

/// The first wrong cell. Where all is right, the last result, which tends to have most behind it.
std::optional<FollowedCell> telling_cell(const FollowedCase& run) {
  if (const std::optional<Comparison> failure = run.mismatch()) {
    return cell_at_end(run, failure->buffer().index, failure->wrong_cells().front());
  }
  const Plan& plan = run.trial.plan();
  std::vector<std::size_t> buffers;
  for (const Step& step : plan.steps) {
    for (const Argument& argument : step.arguments) {
      if (argument.kind == Argument::Kind::buffer) {
        buffers.push_back(argument.buffer);
      }
    }
  }
  for (const Expectation& expectation : run.trial.expectations()) {
    if (!expectation.advisory) {
      buffers.push_back(expectation.buffer.index);
    }
  }
  for (; !buffers.empty(); buffers.pop_back()) {
    const Buffer& before = plan.buffers[buffers.back()];
    const Bytes& after = run.last_content(buffers.back());
    const auto changed = std::mismatch(after.rbegin(), after.rend(), before.bytes.rbegin()).first;
    if (changed != after.rend()) {
      const auto byte = static_cast<std::size_t>(after.rend() - changed) - 1;
      return cell_at_end(run, buffers.back(), byte / size_of(before.element));
    }
  }
  return std::nullopt;
}

/// The work-item that has the cell's place, in the first launch that is given its buffer.
std::optional<Followed> item_for_cell(const FollowedCase& run, const FollowedCell& cell) {
  const Plan& plan = run.trial.plan();
  const std::size_t step = std::min(first_step_using(plan, {cell.buffer}), plan.steps.size() - 1);
  const Range& range = plan.steps[step].range;
  const Layout& layout = run.trial.layout({cell.buffer});
  const std::size_t point = cell.index / layout.lanes;
  Triple id = range.dimensions > 1 && layout.width > 0
                  ? Triple{point % layout.width, point / layout.width, 0}
                  : Triple{point, 0, 0};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    id[axis] += range.offset[axis];
  }
  const std::optional<Followed> item = find_item(plan, step, id);
  return item ? item : find_item(plan, step, range.offset);
}

bool is_by_an_item(const Link& link) {
  return link.kind == Link::Kind::written || link.kind == Link::Kind::atomic;
}

/// Follows the telling cell unless a fault comes first. Returns the work-items that matter most.
std::vector<Followed> follow_the_failure(Follower& follower, const Verdict& verdict) {
  const FollowedCase& run = follower.run();
  const Plan& plan = run.trial.plan();
  const Fault* fault = told_fault(run, verdict);
  if (const std::optional<FollowedCell> cell =
          fault == nullptr || run.mismatch() ? telling_cell(run) : std::nullopt) {
    follower.follow_cell(*cell);
  }
  if (fault != nullptr) {
    return items_at_fault(plan, *fault);
  }
  if (const std::vector<Link>& links = run.outcome.journal.links;
      !links.empty() && is_by_an_item(links.front())) {
    const Doer& writer = links.front().by;
    return {{writer.step, writer.group, writer.item}};
  }
  const std::optional<Followed> item = run.cell ? item_for_cell(run, *run.cell) : std::nullopt;
  return {item.value_or(Followed{named_launch(plan, "1"), 0, 0})};
}

std::vector<Followed> with_room(std::vector<Followed> items, uint most_moments) {
  for (Followed& item : items) {
    item.most_moments = most_moments;
  }
  return items;
}

/// Those of the first work-items and of the links, and then the others in their order.
std::vector<Followed> telling_groups(const FollowedCase& run, std::vector<Followed> wishes) {
  constexpr std::size_t most_groups = 32;
  constexpr std::size_t most_items = 512;
  constexpr std::size_t most_moments = 24'000;
  const std::vector<Step>& steps = run.trial.plan().steps;
  for (const Link& link : run.outcome.journal.links) {
    if (is_by_an_item(link)) {
      wishes.push_back({link.by.step, link.by.group});
    }
  }
  for (std::size_t step = 0; step < steps.size(); ++step) {
    const std::size_t groups = volume(steps[step].range.global) / volume(steps[step].range.local);
    for (uint group = 0;
         steps[step].kind == Step::Kind::launch && group < std::min(groups, most_groups); ++group) {
      wishes.push_back({step, group});
    }
  }
  std::vector<Followed> groups;
  std::size_t items = 0;
  for (const Followed& wish : wishes) {
    const std::size_t size = volume(steps[wish.step].range.local);
    const bool has_room =
        groups.empty() || (groups.size() < most_groups && items + size <= most_items);
    if (has_room && std::ranges::none_of(groups, [&](const Followed& known) {
          return known.step == wish.step && known.group == wish.group;
        })) {
      groups.push_back({wish.step, wish.group});
      items += size;
    }
  }
  return with_room(groups,
                   static_cast<uint>(std::clamp<std::size_t>(most_moments / items, 20, 1000)));
}

}  // namespace

FollowedCase answer_question(Follower follower, const Verdict& verdict, const Question& question) {
  const FollowedCase& run = follower.run();
  const Plan& plan = run.trial.plan();
  std::optional<std::size_t> step;
  if (!question.launch.empty()) {
    step = named_launch(plan, question.launch);
  }
  std::vector<Followed> items;
  if (!question.item.empty()) {
    const Fault* fault = told_fault(run, verdict);
    items = {named_item(plan, question.item, step,
                        fault != nullptr ? fault->step : named_launch(plan, "1"))};
  }
  if (!question.cell.empty()) {
    follower.follow_cell(named_cell(run, question.cell, step));
  } else if (question.item.empty() && step) {
    items = {{*step, 0, 0}};
  } else if (question.item.empty()) {
    items = follow_the_failure(follower, verdict);
  }
  if (!items.empty()) {
    follower.follow_items(with_room(std::move(items), most_moments_of_one));
  }
  // A launch with too much work in all is stopped at any work-item, and its first shows as much.
  if (question.item.empty() && did_not_end(run.outcome) && !run.items.empty() &&
      run.outcome.journal.moments.empty()) {
    follower.follow_items({{run.items.front().step, 0, 0, most_moments_of_one}});
  }
  return std::move(follower).take();
}

FollowedCase follow_groups(Follower follower, const Verdict& verdict) {
  std::vector<Followed> items = with_room(follow_the_failure(follower, verdict), 1000);
  std::ranges::copy(telling_groups(follower.run(), items), std::back_inserter(items));
  follower.follow_items(std::move(items));
  return std::move(follower).take();
}

}  // namespace gpulab
