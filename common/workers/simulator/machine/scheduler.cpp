// Which lanes run next. Lock step is how a warp runs, and nothing that the analyses assume.

#include <algorithm>

#include "workers/simulator/machine/launch.hpp"

namespace gpulab::simulator {

void Launch::run_group(uint group) {
  constexpr std::size_t bytes_for_a_step = 32;
  faults_.group = group;
  analyses_.begin_group(group);
  if (witness_ != nullptr) {
    witness_->begin_group(group);
  }
  allowance_.steps -=
      static_cast<std::int64_t>(regions_.begin_group() / bytes_for_a_step + 8 * warps_.size());
  barriers_.forget();
  const Triple id = unflatten(group, group_counts(range_));
  for (Warp& warp : warps_) {
    inputs_.begin_group(warp, id);
    warp.doubts.reset();
    warp.add_path({0, warp.present});
  }

  for (bool running = true; running && !stopped_;) {
    running = as_one_warp_ && take_turn_together();
    for (Warp& warp : as_one_warp_ ? std::span<Warp>() : warps_) {
      running = take_turn(warp) || running;
    }
    running = running || pass_barrier();
  }
  if (!stopped_) {
    copies_.end_group();
  }
  analyses_.end_group();
  if (witness_ != nullptr) {
    witness_->end_group();
  }
}

bool Launch::take_turn(Warp& warp) {
  for (Path& path : warp.paths) {
    path.resting = false;
  }
  bool ran = false;
  while (!stopped_ && (warp.active != 0 || (one_by_one_ ? choose_lane(warp) : choose_path(warp)))) {
    ran = true;
    if (warp.next_op == none) {
      enter_block(warp);
    }
    if (stopped_ || !run_ops(warp)) {
      break;
    }
    leave_block(warp);
  }
  return ran;
}

bool Launch::take_turn_together() {
  uint first = none;
  for (Warp& warp : warps_) {
    for (Path& path : warp.paths) {
      path.resting = false;
    }
    first = warp.active != 0 || choose_path(warp) ? std::min(first, warp.block) : first;
  }
  for (Warp& warp : warps_) {
    if (warp.active == 0 || warp.block != first) {
      continue;
    }
    if (warp.next_op == none && !stopped_) {
      enter_block(warp);
    }
    if (!stopped_ && run_ops(warp)) {
      leave_block(warp);
    }
  }
  return first != none;
}

/// The lanes that are furthest behind go first, so that they catch up with the rest.
bool Launch::choose_path(Warp& warp) const {
  Path* chosen = nullptr;
  for (Path& path : warp.paths) {
    if (!path.resting && path.stuck_at != memory_.version &&
        (chosen == nullptr || path.block < chosen->block)) {
      chosen = &path;
    }
  }
  if (chosen == nullptr) {
    return false;
  }
  warp.start(*chosen);
  *chosen = warp.paths.back();
  warp.paths.pop_back();
  return true;
}

/// The lowest lane goes on alone.
bool Launch::choose_lane(Warp& warp) const {
  const auto lowest = [](const Path& path) { return path.lanes & (~path.lanes + 1); };
  Path* chosen = nullptr;
  for (Path& path : warp.paths) {
    if (!path.resting && path.stuck_at != memory_.version &&
        (chosen == nullptr || lowest(path) < lowest(*chosen))) {
      chosen = &path;
    }
  }
  if (chosen == nullptr) {
    return false;
  }
  warp.start({chosen->block, lowest(*chosen)});
  chosen->lanes &= ~warp.active;
  std::erase_if(warp.paths, [](const Path& path) { return path.lanes == 0; });
  return true;
}

void Launch::enter_block(Warp& warp) {
  const Block& block = kernel_.blocks[warp.block];
  warp.next_op = 0;
  analyses_.enter_block(warp.block, warp.first_item, warp.active);
  if (block.leads_to_barrier) {
    barriers_.enter_block(warp);
  }
  const std::size_t lanes = lane_count(warp.active);
  std::size_t steps = block.steps + lanes * block.lane_steps * (1 + memory_.under_way.size() / 2);
  steps += 3 * std::exchange(faults_.sightings, 0);
  if (warp.doubts.any()) {
    warp.doubts.enter_block(warp.block, warp.active);
    steps += block.steps + warp.doubts.take_marks();
  }
  allowance_.steps -= static_cast<std::int64_t>(steps);
  if (allowance_.steps < 0) {
    stop(warp, {warp.block, warp.active}, watch_of(warp).busiest_around(warp.block),
         Fault::Detail::too_long);
  }
}

void Launch::leave_block(Warp& warp) {
  const Block& block = kernel_.blocks[warp.block];
  switch (block.exit) {
    case Block::Exit::wait:
      copies_.name_events(warp, block.last);
      [[fallthrough]];
    case Block::Exit::barrier:
      return barriers_.arrive(warp);
    case Block::Exit::finish:
      warp.active = 0;
      return;
    case Block::Exit::jump:
      return follow(warp, block.edges[0], std::exchange(warp.active, 0), true);
    default:
      break;
  }
  if (warp.doubts.any()) {
    branch_on_doubt(warp);
  }
  const Register decider = warp.argument(block.last, 0);
  LaneMask left = std::exchange(warp.active, 0);
  if (block.exit == Block::Exit::branch) {
    const uint* conditions = warp.lanes<uint>(decider);
    const LaneMask yes = left == 1 ? LaneMask{*conditions != 0} : left & true_lanes(conditions);
    analyses_.branch(block, warp.first_item, left, yes);
    if (yes == left || yes == 0) {
      return follow(warp, block.edges[yes == 0 ? 1 : 0], left, true);
    }
    follow(warp, block.edges[0], yes);
    return follow(warp, block.edges[1], left & ~yes);
  }
  // An edge's moves may overwrite the value, but only in lanes that have left.
  for (const Edge& edge : std::span(block.edges).subspan(1)) {
    const LaneMask lanes = left & equal_lanes(warp.lanes<std::uint64_t>(decider), edge.value);
    left &= ~lanes;
    follow(warp, edge, lanes);
  }
  follow(warp, block.edges[0], left);
}

void Launch::branch_on_doubt(Warp& warp) {
  const Block& block = kernel_.blocks[warp.block];
  const Register decider = warp.argument(block.last, 0);
  if (block.guards_store) {
    return memory_.require_meaning(warp, decider, Action::branch, block.last.site);
  }
  for (const unsigned lane : Lanes{warp.doubts.of(decider) & warp.active}) {
    warp.doubts.steer(lane, warp.doubts.origin(decider, lane, block.last.site), block.join,
                      block.guards_private_store);
  }
}

void Launch::follow(Warp& warp, const Edge& edge, LaneMask lanes, bool together) {
  if (lanes == 0) {
    return;
  }
  if (witness_ != nullptr) {
    witness_->take_edge(warp, edge, lanes);
  }
  for (const Op& op : edge.moves) {
    move(warp, op, lanes);
  }
  Path path{edge.target, lanes};
  if (edge.repeats) {
    using Verdict = LoopWatch::Verdict;
    const Verdict verdict = watch_of(warp).repeat(edge.loop, warp, lanes, memory_.version);
    if (verdict == Verdict::endless) {
      stop(warp, path, edge.loop, Fault::Detail::none);
    }
    path.resting = verdict != Verdict::goes_on;
    path.stuck_at = verdict == Verdict::stuck ? memory_.version : 0;
  } else if (edge.loop != none) {
    watch_of(warp).enter(edge.loop);
  }
  if (together && !path.resting && warp.paths.empty()) {
    warp.start(path);
  } else {
    warp.add_path(path);
  }
}

/// For when no lane can run: lets those at a barrier go on, and returns whether there were any.
bool Launch::pass_barrier() {
  for (const Warp& warp : warps_) {
    if (!warp.paths.empty() && !stopped_) {
      const Path& stuck = warp.paths.front();
      stop(warp, stuck, kernel_.blocks[stuck.block].loop, Fault::Detail::waits_in_vain);
    }
  }
  const uint first = barriers_.first_block();
  if (stopped_ || first == none) {
    return false;
  }
  const Block& block = kernel_.blocks[first];
  const uint flags = barriers_.flags();
  barriers_.release(warps_, faults_, regions_[0]);
  copies_.complete_named();
  if (witness_ != nullptr) {
    witness_->pass_barrier(block.last.site);
  }
  if (block.exit == Block::Exit::wait) {
    analyses_.wait(block.last.site);
  } else {
    constexpr uint local_fence = 1;
    constexpr uint global_fence = 2;
    analyses_.barrier(block.last.site, (flags & local_fence) != 0, (flags & global_fence) != 0);
  }
  return true;
}

void Launch::stop(const Warp& warp, const Path& path, uint loop, Fault::Detail detail) {
  stopped_ = true;
  const uint site = kernel_.blocks[path.block].last.site;
  const LaneMask steered = warp.doubts.steered() & path.lanes;
  const unsigned lane = *Lanes{steered != 0 ? steered : path.lanes};
  const uint item = warp.first_item + lane;
  if (steered != 0) {
    const Origin& origin = warp.doubts.steering(lane);
    faults_.add_misuse(regions_[origin.object], origin, Action::branch, item, site);
  }
  Fault* fault = faults_.add(Fault::Kind::endless_loop, regions_[0], 0, Action::branch, item, site);
  fault->detail = detail;
  fault->actor.line = loop == none ? fault->actor.line : kernel_.loops[loop].line;
}

}  // namespace gpulab::simulator
