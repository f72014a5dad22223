#pragma once

#include "cli/options.hpp"
#include "report/progress_line.hpp"

// What the commands that check a student's answer share.

namespace gpulab {

/// With the points and weights that `handout --course` left in the tree, if there are any.
Result with_points_of_tree(const Course& course, const Exercise& exercise, Result result);

/// Checks one answer, and notes the result if it is the student's own file.
Result check_answer(const Course& course, Checker& checker, const Exercise& exercise,
                    const os::Path& path, Pace pace, const Preview& preview = {});

/// Prints the simulator's verdict as soon as it is there, and the device's part after it.
class EarlyReport {
 public:
  explicit EarlyReport(ProgressLine& progress) : progress_(progress) {}

  void show(const Result& preview);
  /// The text of the result, but for what has been shown.
  [[nodiscard]] std::string rest_of(const Result& result, std::size_t name_width = 0) const;

 private:
  ProgressLine& progress_;
  std::optional<Result> shown_;
};

/// After full marks: the answer's costs beside the solution's and the student's earlier best.
std::string cost_comparison(const Course& course, const Result& result, bool is_own_answer = true);

/// For a right and safe answer that was checked on all cases. A failure here is no fault of the
/// answer, so it only goes to standard error.
std::optional<Forecast> forecast_for(const Course& course, const Result& result,
                                     const os::Path& path, const CheckSettings& settings,
                                     const std::string& gpu_file = {});
/// Its paragraph for a terminal, or nothing.
std::string forecast_paragraph(const std::optional<Forecast>& forecast);

/// The line that tells a student what to do after this result.
std::string next_step(const Course& course, const Result& result);

}  // namespace gpulab
