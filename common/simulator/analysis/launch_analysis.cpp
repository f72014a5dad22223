#include "simulator/analysis/launch_analysis.hpp"

#include <algorithm>

namespace gpulab::simulator {
namespace {

// Hundreds of times what the solutions need, and still a matter of seconds.
constexpr std::uint64_t instructions_for_one_item = 3'000'000;
constexpr std::uint64_t instructions_for_a_launch = 8'000'000;
constexpr std::uint64_t instructions_for_each_item = 2'000;

/// Launch code may give few work-items all the data, so then the allowance grows with the input.
std::uint64_t instructions_for_input(const Plan& plan) {
  constexpr std::uint64_t for_each_byte = 1'000;
  std::uint64_t bytes = 0;
  for (const Buffer& buffer : plan.buffers) {
    bytes += plan.from_launch_code && buffer.read_only ? buffer.bytes.size() : 0;
  }
  return for_each_byte * bytes;
}

Triple unflatten(std::size_t index, const Triple& size) {
  return {index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
}

Triple group_counts(const Range& range) {
  return {range.global[0] / range.local[0], range.global[1] / range.local[1],
          range.global[2] / range.local[2]};
}

uint group_items(const Range& range) { return static_cast<uint>(volume(range.local)); }

}  // namespace

LaunchAnalysis::LaunchAnalysis(const Code& code, const Run& run, std::size_t step, Outcome& outcome)
    : code_(code),
      range_(run.plan.steps[step].range),
      step_(step),
      outcome_(outcome),
      unset_(code, group_items(range_)),
      instructions_left_(instructions_for_a_launch +
                         instructions_for_each_item * volume(range_.global) +
                         instructions_for_input(run.plan)),
      most_for_one_item_(instructions_for_one_item + instructions_for_input(run.plan) / 2) {
  if (run.measured) {
    costs_.emplace(code, group_items(range_));
  }
  if (run.traced) {
    tracer_.emplace(step);
  }
}

void LaunchAnalysis::begin_group(const Triple& group_id) {
  const Triple counts = group_counts(range_);
  group_ = static_cast<uint>(group_id[0] + counts[0] * (group_id[1] + counts[1] * group_id[2]));
  items_.assign(group_items(range_), {});
  races_.begin_group(group_);
  unset_.begin_group();
  if (tracer_) {
    tracer_->begin_group(group_);
  }
}

void LaunchAnalysis::access(const Access& access, bool changes_nothing) {
  const Region& region = *access.region;
  const Site& site = code_.sites[access.site];
  const bool whole_group = access.item == none;
  if (!whole_group || access.action == Action::read) {
    pending_.push_back(access);
  } else {
    // An async copy reads one element, then writes it. A read that strayed left nothing to copy.
    const Access source = pending_.empty() ? access : pending_.back();
    if (const auto misuse = UnsetTracker::copy(source, access)) {
      report(*misuse, none, access.site);
    }
    pending_.clear();
  }
  if (region.variable->space == Space::private_memory || site.operation == Operation::print) {
    return;
  }

  if (tracer_) {
    tracer_->record(access, site.line);
  }
  if (const auto conflict =
          races_.record(access, {changes_nothing, site.peeks, site.result_used})) {
    report(*conflict, access);
  }
  if (costs_) {
    costs_->access(access, whole_group ? 0 : items_[access.item].loops.key());
  }
  if (region.variable->space == Space::global && !whole_group) {
    ++items_[access.item].global_accesses;
  }
  if (region.variable->space == Space::global && access.action != Action::read) {
    outcome_.store_lines[region.variable->name] = site.line;
  }
  if (access.action == Action::atomic &&
      (site.result_used || site.operation == Operation::exchange)) {
    outcome_.ordering_line = site.line;
  }
  if (region.read_only && access.action != Action::read && !changes_nothing) {
    stray_access(Fault::Kind::input_write, *region.variable, access.offset, access.action,
                 access.item, access.site);
  }
}

void LaunchAnalysis::stray_access(Fault::Kind kind, const Variable& variable, std::int64_t offset,
                                  Action action, uint item, uint site) {
  report({kind, step_, variable, offset, actor(action, group_, item, site), {}});
}

void LaunchAnalysis::begin_instruction(uint item, uint site) {
  const Site& instruction = code_.sites[site];
  if (instruction.starts_block) {
    Item& state = items_[item];
    state.loops.enter(instruction.block, code_.blocks[instruction.block]);
    unset_.enter_block(item, instruction.block, state.block);
    state.block = instruction.block;
  }
}

bool LaunchAnalysis::end_instruction(uint item, uint site, const OperandReader& operands) {
  if (const auto misuse = unset_.step(item, site, pending_, operands)) {
    report(*misuse, item, site);
  }
  pending_.clear();
  if (costs_) {
    costs_->instruction(item, site);
  }

  Item& state = items_[item];
  const Site& instruction = code_.sites[site];
  const Operation operation = instruction.operation;
  if (operation == Operation::barrier || operation == Operation::async_wait) {
    state.waiting_at = site;
  } else if (operation == Operation::fence) {
    races_.global_fence();
  } else if (operation == Operation::branch && instruction.counts_as_instruction) {
    state.last_branch = site;
  }

  if (--instructions_left_ == 0 || ++state.instructions > most_for_one_item_) {
    report_endless_loop(item, site);
    return false;
  }
  return true;
}

void LaunchAnalysis::barrier(bool covers_local, bool covers_global) {
  const auto index_of_first = [&](auto predicate) {
    return static_cast<uint>(std::find_if(items_.begin(), items_.end(), predicate) -
                             items_.begin());
  };
  const uint waiter = index_of_first([](const Item& item) { return item.waiting_at != none; });
  const uint site = items_.at(waiter).waiting_at;
  const uint absent = index_of_first([&](const Item& item) { return item.waiting_at != site; });
  if (absent < items_.size()) {
    const Item& other = items_[absent];
    report({Fault::Kind::divergent_barrier,
            step_,
            {},
            0,
            actor(Action::wait, group_, waiter, site),
            other.waiting_at != none ? actor(Action::wait, group_, absent, other.waiting_at)
                                     : actor(Action::leave, group_, absent, other.last_branch)});
  }
  for (Item& item : items_) {
    item.waiting_at = none;
  }
  pending_.clear();

  if (code_.sites[site].operation == Operation::async_wait) {
    races_.copies_done();
  } else {
    races_.barrier(site, covers_local, covers_global);
  }
  if (costs_) {
    costs_->barrier(site);
  }
  if (tracer_) {
    tracer_->barrier();
  }
}

void LaunchAnalysis::divergent_copy(uint site) {
  report(
      {Fault::Kind::divergent_barrier, step_, {}, 0, actor(Action::wait, group_, none, site), {}});
}

void LaunchAnalysis::end_group() {
  for (const Item& item : items_) {
    outcome_.global_accesses += item.global_accesses;
    outcome_.accesses_by_busiest_item =
        std::max(outcome_.accesses_by_busiest_item, item.global_accesses);
  }
  if (costs_) {
    costs_->end_group();
  }
}

void LaunchAnalysis::finish() {
  if (costs_) {
    costs_->add_to(outcome_.costs);
  }
  if (tracer_) {
    outcome_.traces.push_back(tracer_->take());
  }
}

Actor LaunchAnalysis::actor(Action action, uint group, uint item, uint site) const {
  Actor result{action,
               site == none ? 0 : code_.sites[site].line,
               {},
               unflatten(group, group_counts(range_)),
               item == none};
  const Triple local_id = unflatten(item == none ? 0 : item, range_.local);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    result.global_id[axis] =
        range_.offset[axis] + result.group_id[axis] * range_.local[axis] + local_id[axis];
  }
  return result;
}

void LaunchAnalysis::report(Fault fault) {
  const bool known =
      std::any_of(outcome_.faults.begin(), outcome_.faults.end(), [&](const Fault& earlier) {
        return earlier.kind == fault.kind && earlier.variable.name == fault.variable.name;
      });
  if (!known) {
    outcome_.faults.push_back(std::move(fault));
  }
}

void LaunchAnalysis::report(const UnsetTracker::Misuse& misuse, uint item, uint site) {
  const Origin& origin = misuse.origin;
  report({Fault::Kind::uninitialised, step_, *origin.variable, origin.offset,
          actor(Action::read, group_, origin.item, origin.site),
          actor(misuse.use, group_, item, site)});
}

void LaunchAnalysis::report(const RaceDetector::Conflict& conflict, const Access& access) {
  const RaceDetector::Stamp& earlier = conflict.earlier;
  if (tracer_ && !conflict.harmless) {
    tracer_->mark_racy(earlier.time);
    tracer_->mark_racy(races_.now());
  }
  Fault fault{conflict.harmless ? Fault::Kind::same_value_write : Fault::Kind::race,
              step_,
              *access.region->variable,
              conflict.offset,
              actor(access.action, group_, access.item, access.site),
              actor(earlier.action, earlier.group, earlier.item, earlier.site),
              conflict.barrier_site == none ? 0 : code_.sites[conflict.barrier_site].line};
  // A read that found nothing there was meant to come after the write.
  if (earlier.action == Action::read &&
      access.region->bytes[conflict.offset] == ByteState::never_written) {
    std::swap(fault.actor, fault.other);
  }
  report(std::move(fault));
}

void LaunchAnalysis::report_endless_loop(uint item, uint site) {
  if (const std::optional<Origin>& origin = unset_.steering(item)) {
    report({*origin, Action::branch}, item, items_[item].last_branch);
  }
  Actor looping = actor(Action::branch, group_, item, site);
  if (const uint header = items_[item].loops.busiest_loop(); header != none) {
    looping.line = code_.blocks[header].loop_line;
  }
  report({Fault::Kind::endless_loop, step_, {}, 0, looping, {}});
}

}  // namespace gpulab::simulator
