#include "workers/simulator/analysis/race_detector.hpp"

#include <algorithm>

namespace gpulab::simulator {
namespace {

using Stamp = RaceDetector::Stamp;

constexpr unsigned item_bits = 31 - site_bits;
constexpr uint copying_item = (1U << item_bits) - 1;
constexpr Stamp has_second = 1;
constexpr Stamp item_field = Stamp{copying_item} << 1U;
constexpr unsigned repeat_hash_bits = 15;

constexpr uint item_in(Stamp stamp) { return static_cast<uint>((stamp & item_field) >> 1U); }

constexpr LaneMask before_first(LaneMask lanes) { return ~lanes & (lanes - 1); }

/// Gives each cell's stamp to all its parts.
void split_cells(SparseArray<Stamp>& stamps, std::size_t bytes, unsigned from, unsigned to) {
  if (stamps.data() == nullptr) {
    return;
  }
  const std::size_t cells = (bytes >> to) + 1;
  SparseArray<Stamp> parts(cells);
  for (std::size_t cell = 0; cell < cells; ++cell) {
    if (const Stamp stamp = stamps.data()[cell >> (from - to)]; stamp != 0) {
      parts.data()[cell] = stamp;
    }
  }
  stamps = std::move(parts);
}

}  // namespace

/// One request on its way through a history. All that the inner loop needs is at hand here.
class RaceDetector::Visit {
 public:
  Visit(RaceDetector& detector, const Request& request, History& history)
      : detector_(detector),
        request_(request),
        history_(history),
        group_start_(request.region->space == Space::local ? 1 : detector.group_starts_.back()),
        ordered_until_(request.region->space == Space::local ? detector.local_ordered_until_
                                                             : detector.global_ordered_until_) {}

  /// Records the lanes as accesses of the kind `Home`, which conflict with the kinds `Rivals`.
  template <Kind Home, Kind... Rivals>
  void run(LaneMask lanes) {
    if (lanes == 0) {
      return;
    }
    const unsigned shift = history_.shift;
    Witnesses& home = history_.kinds[Home];
    if (home.first.data() == nullptr) {
      const std::size_t cells = (request_.region->bytes >> shift) + 1;
      home = {SparseArray<Stamp>(cells), SparseArray<Stamp>(cells)};
    }
    Stamp* const first = home.first.data();
    Stamp* const second = home.second.data();
    const std::array<const Stamp*, sizeof...(Rivals)> rivals{
        history_.kinds[Rivals].first.data()...};
    const Stamp group_start = group_start_;
    const Stamp ordered_until = ordered_until_;
    const auto is_settled = [=](Stamp stamp) {
      return stamp - group_start < ordered_until - group_start || stamp == 0;
    };
    const Stamp lane_0 = detector_.stamp_for(request_.site, request_.first_item);
    const Stamp next_lane = request_.first_item == none ? 0 : 2;
    const uint cells = request_.bytes >> shift;

    const auto visit = [&](unsigned lane, uint cell) {
      const Stamp own = lane_0 + lane * next_lane;
      const auto is_own = [=](Stamp stamp) {
        return stamp >= ordered_until && ((stamp ^ own) & item_field) == 0;
      };
      for (const Stamp* stamps : rivals) {
        if (stamps != nullptr && !is_settled(stamps[cell]) &&
            (!is_own(stamps[cell]) || (stamps[cell] & has_second) != 0)) [[unlikely]] {
          examine({Rivals...}, lane, cell, own);
          break;
        }
      }
      // An earlier group's access stays: no barrier will ever order it.
      if (const Stamp known = first[cell]; is_settled(known)) {
        first[cell] = own;
      } else if (!is_own(known)) {
        first[cell] = known | has_second;
        second[cell] = own;
      }
    };
    const uint* const offsets = request_.offsets.data();
    if (cells == 1) {
      for (const unsigned lane : Lanes{lanes}) {
        visit(lane, offsets[lane] >> shift);
      }
      return;
    }
    for (const unsigned lane : Lanes{lanes}) {
      for (uint part = 0; part < cells; ++part) {
        visit(lane, (offsets[lane] >> shift) + part);
      }
    }
  }

 private:
  [[gnu::noinline]] void examine(std::initializer_list<Kind> rivals, unsigned lane, uint cell,
                                 Stamp own) {
    const uint offset = cell << history_.shift;
    const std::uint64_t key = start_of(request_.region->id) + offset + (Stamp{item_in(own)} << 32U);
    Stamp& repeated =
        detector_.repeated_writes_.data()[key * 0x9E3779B97F4A7C15U >> (64 - repeat_hash_bits)];
    for (const Kind kind : rivals) {
      const Stamp earlier = unordered(history_.kinds[kind], cell, own);
      // An item that stored the same value itself reads that value in any order.
      if (earlier == 0 || (kind == writes && request_.action == Action::read &&
                           repeated >= detector_.last_barrier_)) {
        continue;
      }
      const bool harmless = kind == writes && has_lane(request_.unchanged, lane);
      detector_.add_conflict(earlier, lane, offset, harmless);
      if (!harmless) {
        return;
      }
      repeated = own;
    }
  }

  [[nodiscard]] Stamp unordered(const Witnesses& witnesses, uint cell, Stamp own) const {
    const auto conflicts = [&](Stamp stamp) {
      // The machine itself watches a copy while it is under way.
      return stamp >= ordered_until_
                 ? item_in(stamp) != item_in(own) && item_in(stamp) != copying_item
                 : stamp != 0 && stamp < group_start_ && !detector_.was_published(stamp);
    };
    const Stamp first = witnesses.first.data() == nullptr ? 0 : witnesses.first.data()[cell];
    if (conflicts(first)) {
      return first & ~has_second;
    }
    const Stamp second = (first & has_second) == 0 ? 0 : witnesses.second.data()[cell];
    return conflicts(second) ? second : 0;
  }

  RaceDetector& detector_;
  const Request& request_;
  History& history_;
  Stamp group_start_;
  Stamp ordered_until_;
};

RaceDetector::RaceDetector(const Kernel& kernel)
    : kernel_(kernel),
      histories_(kernel.objects.size()),
      repeated_writes_(std::size_t{1} << repeat_hash_bits) {}

Stamp RaceDetector::next_epoch() { return now_ += Stamp{1} << 32U; }

Stamp RaceDetector::stamp_for(uint site, uint item) const {
  return now_ | Stamp{site} << (item_bits + 1) | Stamp{item & copying_item} << 1U;
}

void RaceDetector::begin_group() {
  has_plain_accesses_ = false;
  fenced_until_ = 0;
  if (!acquired_.empty()) {
    acquired_ = {};
  }
  barrier(none, true, true);
  group_starts_.push_back(now_);
}

void RaceDetector::barrier(uint site, bool covers_local, bool covers_global) {
  if (covers_global) {
    global_fence();
  }
  barrier_site_ = site;
  last_barrier_ = next_epoch();
  local_ordered_until_ = covers_local ? now_ : local_ordered_until_;
  global_ordered_until_ = covers_global ? now_ : global_ordered_until_;
}

void RaceDetector::global_fence() {
  if (has_plain_accesses_) {
    fenced_until_ = next_epoch();
  }
}

const std::vector<RaceDetector::Conflict>& RaceDetector::record(const Request& request) {
  conflicts_.clear();
  const bool global = request.region->space != Space::local;
  Visit visit(*this, request, history_for(request));
  if (request.action == Action::atomic) {
    visit.run<atomics, writes, reads>(request.lanes);
    if (global && (fenced_until_ != 0 || !published_.empty())) {
      synchronise_through(request);
    }
    return conflicts_;
  }
  has_plain_accesses_ = has_plain_accesses_ || global;
  if (request.action == Action::write) {
    // A write that changes nothing is like a read: only someone who changes the cell upsets it.
    // The lanes keep their order, since that decided which writes those are.
    for (LaneMask left = request.lanes; left != 0;) {
      const LaneMask changing = before_first(left & request.unchanged) & left;
      left &= ~changing;
      const LaneMask idle = before_first(left & ~request.unchanged) & left;
      left &= ~idle;
      visit.run<writes, writes, reads, peeks, atomics>(changing);
      visit.run<reads, writes, atomics>(idle);
    }
  } else if (kernel_.sites[request.site].peeks) {
    visit.run<peeks, writes>(request.lanes);
  } else {
    visit.run<reads, writes, atomics>(request.lanes);
  }
  return conflicts_;
}

RaceDetector::History& RaceDetector::history_for(const Request& request) {
  History& history = histories_[request.region->id];
  uint all_bits = request.bytes;
  if (kernel_.sites[request.site].alignment >> history.shift == 0) {
    for (const unsigned lane : Lanes{request.lanes}) {
      all_bits |= request.offsets[lane];
    }
  }
  if (const auto fitting = static_cast<unsigned>(std::countr_zero(all_bits));
      fitting < history.shift) {
    for (Witnesses& witnesses : history.kinds) {
      split_cells(witnesses.first, request.region->bytes, history.shift, fitting);
      split_cells(witnesses.second, request.region->bytes, history.shift, fitting);
    }
    history.shift = fitting;
  }
  return history;
}

void RaceDetector::add_conflict(Stamp earlier, unsigned lane, uint offset, bool harmless) {
  const bool same_group = earlier >= group_starts_.back();
  conflicts_.push_back(
      {.lane = lane,
       .offset = offset,
       .harmless = harmless,
       .stamp = earlier,
       .group = same_group ? static_cast<uint>(group_starts_.size() - 1) : group_of(earlier),
       .item = item_in(earlier) == copying_item ? none : item_in(earlier),
       .site = static_cast<uint>(earlier) >> (item_bits + 1),
       .barrier_site = same_group && earlier < last_barrier_ ? barrier_site_ : none});
}

uint RaceDetector::group_of(Stamp stamp) const {
  return static_cast<uint>(std::upper_bound(group_starts_.begin(), group_starts_.end(), stamp) -
                           group_starts_.begin() - 1);
}

bool RaceDetector::was_published(Stamp stamp) const {
  return std::any_of(acquired_.begin(), acquired_.end(), [&](const std::vector<Stamp>* fences) {
    const auto fence = std::upper_bound(fences->begin(), fences->end(), stamp);
    return fence != fences->end() && group_of(*fence) == group_of(stamp);
  });
}

void RaceDetector::synchronise_through(const Request& atomic) {
  for (const unsigned lane : Lanes{atomic.lanes}) {
    const Address cell = start_of(atomic.region->id) + atomic.offsets[lane];
    if (const auto found = published_.find(cell);
        kernel_.sites[atomic.site].result_used && found != published_.end()) {
      acquired_.insert(&found->second);
    }
    if (fenced_until_ != 0) {
      std::vector<Stamp>& fences = published_[cell];
      if (fences.empty() || fences.back() < group_starts_.back()) {
        fences.emplace_back();
      }
      fences.back() = fenced_until_;
    }
  }
}

}  // namespace gpulab::simulator
