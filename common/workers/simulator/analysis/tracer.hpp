#pragma once

#include <unordered_map>

#include "workers/simulator/analysis/race_detector.hpp"

namespace gpulab::simulator {

/// Writes down a launch's accesses, for the pages that draw them.
class Tracer {
 public:
  explicit Tracer(std::size_t step) { trace_.step = step; }

  void begin_group(uint group) {
    group_ = group;
    interval_ = 0;
  }
  void barrier() { ++interval_; }
  void record(const Request& request, int line, const RaceDetector& races);
  /// Marks the accesses with this stamp that touch the byte.
  void mark_racy(RaceDetector::Stamp stamp, const Region& region, uint offset);
  [[nodiscard]] bool is_full() const { return trace_.truncated; }
  Trace take() { return std::move(trace_); }

 private:
  Trace trace_;
  /// By object: its place among the trace's variables.
  std::unordered_map<uint, uint> variables_;
  std::unordered_map<RaceDetector::Stamp, std::vector<std::size_t>> events_by_stamp_;
  uint group_ = 0;
  uint interval_ = 0;
};

}  // namespace gpulab::simulator
