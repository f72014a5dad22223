#pragma once

#include <algorithm>

#include "simulator/analysis/region.hpp"

namespace gpulab::simulator {

/// Writes down a launch's accesses for `gpulab explain`.
class Tracer {
 public:
  explicit Tracer(std::size_t step) { trace_.step = step; }

  void begin_group(uint group) {
    group_ = group;
    interval_ = 0;
  }

  void barrier() { ++interval_; }

  /// Call for every access that the race detector gets, so that its times index the events.
  void record(const Access& access, int line) {
    constexpr std::size_t most_events = 100'000;
    if (trace_.events.size() == most_events) {
      trace_.truncated = true;
      return;
    }
    const Region& region = *access.region;
    trace_.variables.resize(std::max<std::size_t>(trace_.variables.size(), region.id + 1));
    trace_.variables[region.id] = *region.variable;
    const bool whole_group = access.item == none;
    trace_.events.push_back({group_, interval_, whole_group ? 0 : access.item, whole_group,
                             region.id, access.offset, access.size, access.action, line});
  }

  void mark_racy(uint time) {
    if (time <= trace_.events.size()) {
      trace_.events[time - 1].racy = true;
    }
  }

  Trace take() { return std::move(trace_); }

 private:
  Trace trace_;
  uint group_ = 0;
  uint interval_ = 0;
};

}  // namespace gpulab::simulator
