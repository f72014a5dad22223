#include "simulator/analysis/race_detector.hpp"

#include <algorithm>

namespace gpulab::simulator {

void RaceDetector::begin_group(uint group) {
  group_ = group;
  barrier(none, true, true);
  fenced_until_ = 0;
  acquired_.clear();
  for (History& history : histories_) {
    if (history.local) {
      history.cells.clear();
    }
  }
}

void RaceDetector::barrier(uint site, bool covers_local, bool covers_global) {
  barrier_site_ = site;
  barrier_time_ = clock_;
  repeated_writes_.clear();
  if (covers_local) {
    local_ordered_until_ = clock_;
  }
  if (covers_global) {
    global_ordered_until_ = clock_;
    global_fence();
  }
}

std::optional<RaceDetector::Conflict> RaceDetector::record(const Access& access, Traits traits) {
  ++clock_;
  History& history = history_for(access);
  std::optional<Conflict> worst;
  for (uint offset = access.offset; offset < access.offset + access.size;
       offset += history.cell_bytes) {
    const auto conflict = visit(history.cells[offset / history.cell_bytes], access, offset, traits);
    if (conflict && (!worst || (worst->harmless && !conflict->harmless))) {
      worst = conflict;
    }
  }
  if (access.action == Action::atomic && !history.local) {
    synchronise_through(access, traits.acquires);
  }
  return worst;
}

RaceDetector::History& RaceDetector::history_for(const Access& access) {
  const Region& region = *access.region;
  histories_.resize(std::max<std::size_t>(histories_.size(), region.id + 1));
  History& history = histories_[region.id];
  if (history.cells.empty()) {
    history.local = region.variable->space == Space::local;
    history.cells.resize(region.bytes.size() / history.cell_bytes + 1);
  }
  if (history.cell_bytes > 1 && (access.offset | access.size) % history.cell_bytes != 0) {
    std::vector<Cell> bytes;
    bytes.reserve(history.cells.size() * history.cell_bytes);
    for (const Cell& word : history.cells) {
      bytes.insert(bytes.end(), history.cell_bytes, word);
    }
    history.cells = std::move(bytes);
    history.cell_bytes = 1;
  }
  return history;
}

std::optional<RaceDetector::Conflict> RaceDetector::visit(Cell& cell, const Access& access,
                                                          uint offset, Traits traits) {
  const Stamp* write = unordered(cell.writes, access);
  const Stamp* rival = write;
  const Stamp* same_value = nullptr;
  Witnesses* home = nullptr;
  const auto or_among = [&](const Witnesses& witnesses) {
    rival = rival != nullptr ? rival : unordered(witnesses, access);
  };
  const std::tuple own_write{access.region->id, offset, access.item};

  if (access.action == Action::atomic) {
    or_among(cell.reads);
    home = &cell.atomics;
  } else if (access.action == Action::read) {
    // An item that stored the same value itself reads that value in any order.
    rival = write != nullptr && repeated_writes_.contains(own_write) ? nullptr : write;
    if (!traits.peeks) {
      or_among(cell.atomics);
    }
    home = traits.peeks ? &cell.peeks : &cell.reads;
  } else if (traits.changes_nothing) {
    // Like a read, it is only upset by someone who changes the cell.
    same_value = write;
    rival = unordered(cell.atomics, access);
    home = &cell.reads;
    if (write != nullptr) {
      repeated_writes_.insert(own_write);
    }
  } else {
    or_among(cell.reads);
    or_among(cell.peeks);
    or_among(cell.atomics);
    home = &cell.writes;
  }

  std::optional<Conflict> conflict;
  if (const Stamp* earlier = rival != nullptr ? rival : same_value) {
    const bool barrier_between = earlier->group == group_ && earlier->time <= barrier_time_;
    conflict = Conflict{*earlier, offset, rival == nullptr, barrier_between ? barrier_site_ : none};
  }
  remember(*home, access);
  return conflict;
}

uint RaceDetector::ordered_until(const Access& access) const {
  return access.region->variable->space == Space::local ? local_ordered_until_
                                                        : global_ordered_until_;
}

const RaceDetector::Stamp* RaceDetector::unordered(const Witnesses& witnesses,
                                                   const Access& access) const {
  for (const Stamp& stamp : witnesses) {
    if (stamp.time == 0) {
      continue;
    }
    if (stamp.group == group_) {
      if (stamp.item != access.item &&
          stamp.time > (stamp.item == none ? copied_until_ : ordered_until(access))) {
        return &stamp;
      }
    } else if (const auto seen = acquired_.find(stamp.group);
               seen == acquired_.end() || seen->second < stamp.time) {
      return &stamp;
    }
  }
  return nullptr;
}

void RaceDetector::remember(Witnesses& witnesses, const Access& access) const {
  const Stamp stamp{clock_, group_, access.item, access.site, access.action};
  auto& [first, second] = witnesses;
  // An earlier group's access stays: no barrier will ever order it.
  if (first.time == 0 || (first.group == group_ && first.time <= ordered_until(access))) {
    witnesses = {stamp, Stamp{}};
  } else if (first.group != group_ || first.item != access.item) {
    second = stamp;
  }
}

void RaceDetector::synchronise_through(const Access& atomic, bool acquires) {
  const std::pair cell{atomic.region->id, atomic.offset};
  if (const auto found = published_.find(cell); acquires && found != published_.end()) {
    for (const auto& [group, time] : found->second) {
      acquired_[group] = std::max(acquired_[group], time);
    }
  }
  if (fenced_until_ != 0) {
    published_[cell][group_] = fenced_until_;
  }
}

}  // namespace gpulab::simulator
