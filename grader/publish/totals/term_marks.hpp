#pragma once

#include <optional>

#include "grader/publish/totals/term_file.hpp"

namespace gpulab {

struct WeekMark {
  /// Nothing while it is not known.
  std::optional<double> score = 0;
  double max_score = 0;
  bool has_row = false;
  bool is_dropped = false;

  [[nodiscard]] double percent() const { return 100 * score.value_or(0) / max_score; }
};

struct TermStudent {
  std::string id;
  std::string name;
  /// In the plan's order.
  std::vector<WeekMark> weeks;
  /// Rounded to hundredths. Nothing while the total is open.
  std::optional<double> percent{};
  std::string grade{};
  /// What a person should look at.
  std::vector<std::string> notes{};
};

/// Reads each week's results, and joins them by student. In the order of the ids.
std::vector<TermStudent> term_marks(const TermPlan& plan);

}  // namespace gpulab
