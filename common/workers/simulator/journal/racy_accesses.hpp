#pragma once

#include <algorithm>
#include <tuple>

#include "protocol/outcome.hpp"

namespace gpulab::simulator {

/// The accesses that the race detector has marked in the traces of a run.
class RacyAccesses {
 public:
  void add(const Trace& trace) {
    for (const TraceEvent& event : trace.events) {
      if (event.racy) {
        cells_[{trace.step, event.group, event.interval, event.item, event.line,
                event.action == Action::read, trace.variables[event.variable].name}]
            .emplace_back(event.offset, event.offset + event.bytes);
      }
    }
  }

  [[nodiscard]] bool has(const Doer& by, bool reads, const std::string& array,
                         std::int64_t offset) const {
    const auto found =
        cells_.find({by.step, by.group, by.barriers, by.item, by.line, reads, array});
    return found != cells_.end() && std::ranges::any_of(found->second, [&](const auto& bytes) {
             return bytes.first <= offset && offset < bytes.second;
           });
  }

 private:
  using Key = std::tuple<std::size_t, uint, uint, uint, int, bool, std::string>;
  std::map<Key, std::vector<std::pair<std::int64_t, std::int64_t>>> cells_;
};

}  // namespace gpulab::simulator
