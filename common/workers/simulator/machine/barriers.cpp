#include "workers/simulator/machine/barriers.hpp"

#include <algorithm>

#include "workers/simulator/code/operators.hpp"

namespace gpulab::simulator {

void Barriers::enter_block(const Warp& warp) {
  constexpr std::size_t longest_record = 1U << 16U;
  auto& entered = warps_[warp.first_item / warp_size].entered;
  if (entered.size() < longest_record) {
    entered.emplace_back(warp.block, warp.active);
  }
}

void Barriers::arrive(Warp& warp) {
  Waiting& waiting = warps_[warp.first_item / warp_size];
  const Block& block = kernel_.blocks[warp.block];
  if (block.exit == Block::Exit::barrier) {
    flags_ &= warp.lanes<uint>(warp.argument(block.last, 0))[*Lanes{warp.active}];
  }
  move_lanes(reinterpret_cast<std::byte*>(waiting.rounds.data()),
             warp.file() + warp.argument(block.last, block.last.arguments - 1U), warp.active,
             sizeof(uint));
  waiting.arrivals.push_back({warp.block, std::exchange(warp.active, 0)});
}

uint Barriers::first_block() const {
  const uint waiter = first_waiter();
  return waiter == none ? none : block_of(waiter);
}

uint Barriers::first_waiter() const {
  for (uint index = 0; index < warps_.size(); ++index) {
    LaneMask lanes = 0;
    for (const Path& arrival : warps_[index].arrivals) {
      lanes |= arrival.lanes;
    }
    if (lanes != 0) {
      return index * warp_size + *Lanes{lanes};
    }
  }
  return none;
}

uint Barriers::block_of(uint item) const {
  for (const Path& arrival : warps_[item / warp_size].arrivals) {
    if (has_lane(arrival.lanes, item % warp_size)) {
      return arrival.block;
    }
  }
  return none;
}

void Barriers::release(std::vector<Warp>& warps, FaultLog& faults, const Region& null_memory) {
  const uint waiter = first_waiter();
  const uint block = block_of(waiter);
  const uint round = warps_[waiter / warp_size].rounds[waiter % warp_size];
  for (Warp& warp : warps) {
    const Waiting& waiting = warps_[warp.first_item / warp_size];
    LaneMask absent = warp.present;
    for (const Path& arrival : waiting.arrivals) {
      absent &= arrival.block == block ? ~arrival.lanes : all_lanes;
      warp.add_path({kernel_.blocks[arrival.block].edges.front().target, arrival.lanes});
    }
    absent |= warp.present & ~equal_lanes(waiting.rounds.data(), round);
    if (absent != 0 && !faults.has(Fault::Kind::divergent_barrier, null_memory)) {
      report(waiter, warp.first_item + *Lanes{absent}, faults, null_memory);
    }
  }
  forget();
}

void Barriers::forget() {
  for (Waiting& waiting : warps_) {
    waiting.arrivals.clear();
    waiting.entered.clear();
  }
  flags_ = none;
}

std::vector<uint> Barriers::way_of(uint item) const {
  std::vector<uint> blocks;
  for (const auto& [block, lanes] : warps_[item / warp_size].entered) {
    if (has_lane(lanes, item % warp_size)) {
      blocks.push_back(block);
    }
  }
  return blocks;
}

/// The first branch at which two work-items took different ways, and did not meet again.
uint Barriers::parting_block(uint item, uint other) const {
  const std::vector<uint> one = way_of(item);
  const std::vector<uint> two = way_of(other);
  auto at = std::pair(one.begin(), two.begin());
  while (true) {
    at = std::mismatch(at.first, one.end(), at.second, two.end());
    if (at.first == one.begin() || at.first == one.end() || at.second == two.end()) {
      return none;
    }
    const uint branch = *std::prev(at.first);
    const uint join = kernel_.blocks[branch].join;
    at = {std::find(at.first, one.end(), join), std::find(at.second, two.end(), join)};
    if (at.first == one.end() || at.second == two.end()) {
      return branch;
    }
  }
}

void Barriers::report(uint waiter, uint absent, FaultLog& faults, const Region& null_memory) const {
  const auto site_of = [&](uint block) {
    return block == none ? none : kernel_.blocks[block].last.site;
  };
  const uint elsewhere = block_of(absent);
  if (Fault* fault = faults.add(Fault::Kind::divergent_barrier, null_memory, 0, Action::wait,
                                waiter, site_of(block_of(waiter)))) {
    fault->other =
        faults.actor(elsewhere == none ? Action::leave : Action::wait, absent, site_of(elsewhere));
    fault->detail = elsewhere == block_of(waiter) ? Fault::Detail::other_round
                    : kernel_.blocks[block_of(waiter)].exit == Block::Exit::wait
                        ? Fault::Detail::missed_wait
                        : Fault::Detail::none;
    const uint parting = site_of(parting_block(waiter, absent));
    fault->parting_line = parting == none ? 0 : kernel_.sites[parting].line;
  }
}

}  // namespace gpulab::simulator
