#pragma once

#include <deque>

#include "workers/simulator/journal/racy_accesses.hpp"

namespace gpulab::simulator {

/// The moments of one work-item. Of too many, it keeps the first and the last.
class Diary {
 public:
  Diary(std::size_t most_moments, std::size_t loops) : rounds(loops), half_(most_moments / 2) {}

  /// `array` and `offset` are those of an access.
  void add(Moment moment, std::string array = {}, std::int64_t offset = 0) {
    (first_.size() < half_ ? first_ : last_)
        .push_back({std::move(moment), std::move(array), offset});
    if (last_.size() > half_) {
      last_.pop_front();
      ++skipped_;
    }
  }

  /// A race is only known once its second access is made, so it is marked here.
  void move_to(std::vector<Moment>& moments, const RacyAccesses& races) && {
    if (!last_.empty()) {
      last_.front().moment.skipped = skipped_;
    }
    for (std::deque<Entry>* entries : {&first_, &last_}) {
      for (auto& [moment, array, offset] : *entries) {
        moment.races = races.has(moment.by, moment.kind == Moment::Kind::reads, array, offset);
        moments.push_back(std::move(moment));
      }
    }
  }

  /// By loop: the round that the work-item is in.
  std::vector<uint> rounds;

 private:
  struct Entry {
    Moment moment;
    std::string array;
    std::int64_t offset = 0;
  };

  std::size_t half_;
  std::deque<Entry> first_;
  std::deque<Entry> last_;
  std::uint64_t skipped_ = 0;
};

}  // namespace gpulab::simulator
