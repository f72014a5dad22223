#include "grader/marking/student_results.hpp"

#include <algorithm>

#include "base/text/text.hpp"
#include "grader/lms/times.hpp"

namespace gpulab {
namespace {

Total adjusted(Total mark, const std::string& target, const std::vector<Adjustment>& adjustments) {
  double added = 0;
  for (const Adjustment& adjustment : adjustments) {
    if (adjustment.target == target && adjustment.kind == Adjustment::Kind::set) {
      mark = {{adjustment.points, mark.points.possible}, true};
    } else if (adjustment.target == target && adjustment.kind == Adjustment::Kind::add) {
      added += adjustment.points;
    }
  }
  mark.points.earned = to_hundredths(std::max(0.0, mark.points.earned + added));
  return mark;
}

void add_marks(Total& sum, const std::vector<Total>& marks) {
  for (const Total& mark : marks) {
    sum.points.earned += mark.points.earned;
    sum.points.possible += mark.points.possible;
    sum.complete = sum.complete && mark.complete;
  }
}

}  // namespace

std::string Adjustment::text() const {
  const std::string change = kind == Kind::set   ? "set to " + format_points(points) + "."
                             : kind == Kind::add ? format_points(std::abs(points)) +
                                                       (points < 0 ? " taken off." : " added.")
                                                 : "";
  std::vector<std::string> parts{(target.empty() ? "total" : target) + ":", change, comment,
                                 by.empty() ? "" : "(" + by + ")"};
  std::erase(parts, "");
  return join(parts, " ");
}

std::string Lateness::text() const {
  return !is_late ? "" : by ? duration_text(*by) + " late" : "late by an unknown time";
}

FinalMarks final_marks(const StudentResults& student) {
  FinalMarks marks;
  for (const Result& result : student.results) {
    marks.exercises.push_back(adjusted({result.points(), result.status != Status::unchecked},
                                       result.name, student.adjustments));
  }
  for (const HandItem& item : student.by_hand) {
    marks.by_hand.push_back(adjusted({{0, item.points}, false}, item.name, student.adjustments));
  }
  add_marks(marks.total, marks.exercises);
  marks.late_penalty = to_hundredths(marks.total.points.earned * student.lateness.percent / 100);
  marks.total.points.earned -= marks.late_penalty;
  add_marks(marks.total, marks.by_hand);
  marks.total = adjusted(marks.total, "", student.adjustments);
  return marks;
}

bool is_more_than_automatic(const StudentResults& student) {
  return !student.adjustments.empty() || !student.by_hand.empty() || student.lateness.percent > 0;
}

}  // namespace gpulab
