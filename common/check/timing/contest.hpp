#pragma once

#include "check/checker.hpp"
#include "check/timing/entries.hpp"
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
  Bench(const Course& course, const CheckSettings& settings);

  /// `size` is from `size_for`. Unless `always`, nothing is timed if no answer can be.
  const Contest& hold(const Exercise& exercise, const std::vector<Contender>& answers, uint size,
                      bool always);
  [[nodiscard]] const Report& report() const { return report_; }

 private:
  [[nodiscard]] Entry check(const Exercise& exercise, const Contender& answer);
  [[nodiscard]] std::optional<Entry> one_core_entry(const Task& task,
                                                    const std::vector<Entry>& entries) const;

  const Course& course_;
  Checker checker_;
  Track track_;
  Report report_;
};

}  // namespace gpulab::bench
