#pragma once

#include "grader/marking/marking.hpp"

namespace gpulab {

/// The times of the answers that a course file gives points for. Each is a second record in the
/// store, beside that of the answer's check.
class TimedRun {
 public:
  /// Throws if the tree lacks a reference solution.
  TimedRun(const Course& course, const Selection& selection, const Scheme& scheme);

  /// Throws if time cannot be marked with these settings.
  void require_fit(const CheckSettings& settings) const;

  /// Times what the store lacks, one answer at a time. The checks must be over.
  void time_answers(const Marking& marking, const std::vector<Check>& checks,
                    const CheckSettings& settings, const os::Path& store);

  /// Finds results with their times. `find` reads the store, and this must outlive the finder.
  [[nodiscard]] ResultFinder over(ResultFinder find) const;
  /// The timings that the kit or the machine spoiled, by key.
  [[nodiscard]] const std::map<std::string, Result>& spoiled() const { return spoiled_; }
  /// " Timed 3 answers.", or nothing if time earns no points.
  [[nodiscard]] std::string account() const;

 private:
  /// Nothing if the result needs no time.
  [[nodiscard]] std::optional<std::string> key_of_times(const std::string& key,
                                                        const Result& checked) const;

  const Course& course_;
  const Scheme& scheme_;
  /// By exercise, a digest of what its answers are timed against.
  std::map<std::string, std::string> yardsticks_;
  std::map<std::string, Result> spoiled_;
  std::size_t timed_ = 0;
};

}  // namespace gpulab
