#pragma once

#include "check/checker.hpp"
#include "check/timing/entries.hpp"
#include "check/timing/forecast.hpp"
#include "check/timing/task.hpp"

namespace gpulab::bench {

/// An answer, and what to call it.
struct Contender {
  std::string label;
  os::Path path;
};

/// Checks answers, and times those that pass beside the reference solution and one CPU core.
class Bench {
 public:
  Bench(const Course& course, const CheckSettings& settings, const Gpu& gpu);

  /// `size` is from `size_for`. Unless `always`, nothing is timed if no answer can be. Estimates
  /// are for `estimated_size`, as in `Forecaster::forecast`.
  const Contest& hold(const Exercise& exercise, const std::vector<Contender>& answers, uint size,
                      bool always, uint estimated_size);
  [[nodiscard]] const Report& report() const { return report_; }

 private:
  [[nodiscard]] Entry check(const Exercise& exercise, const Contender& answer);
  [[nodiscard]] std::optional<Entry> one_core_entry(const Task& task, const Entry& model) const;
  void time_entries(const Exercise& exercise, Contest& contest);

  const Course& course_;
  Checker checker_;
  Track track_;
  Forecaster forecaster_;
  Report report_;
};

}  // namespace gpulab::bench
