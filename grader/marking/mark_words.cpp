#include "grader/marking/mark_words.hpp"

#include <fmt/core.h>

#include "base/text/text.hpp"
#include "report/terminal.hpp"

namespace gpulab {

std::string final_total_text(const StudentResults& student) {
  const Total total = final_marks(student).total;
  return total.complete ? "Total " + points_text(total.points) : "No total yet";
}

std::vector<std::string> steps_to_final_mark(const StudentResults& student) {
  std::vector<std::string> steps;
  if (!is_more_than_automatic(student)) {
    return steps;
  }
  const Total automatic = total_of(student.results);
  const FinalMarks marks = final_marks(student);
  steps.push_back("automatic mark: " +
                  (automatic.complete ? points_text(automatic.points) : "none yet"));
  const auto add_adjustments = [&](bool of_the_total) {
    for (const Adjustment& adjustment : student.adjustments) {
      if (adjustment.target.empty() == of_the_total) {
        steps.push_back(adjustment.text());
      }
    }
  };
  add_adjustments(false);
  for (std::size_t item = 0; item < marks.by_hand.size(); ++item) {
    if (!marks.by_hand[item].complete) {
      steps.push_back(student.by_hand[item].name + ": not marked yet");
    }
  }
  if (student.lateness.percent > 0) {
    steps.push_back(fmt::format("{}: {}% of the exercises' points, which is {}, taken off.",
                                student.lateness.text(), format_points(student.lateness.percent),
                                format_points(marks.late_penalty)));
  }
  add_adjustments(true);
  return steps;
}

}  // namespace gpulab
