#include <algorithm>
#include "base/text/text.hpp"
#include "grader/lms/csv.hpp"
#include "grader/publish/exports.hpp"

namespace gpulab {
namespace {

std::string mark_cell(const Total& total) {
  return total.complete ? format_points(total.points.earned) : "unchecked";
}

/// Those after the exercises' own.
std::vector<std::string> further_cells(const StudentResults& student, const FinalMarks& marks) {
  std::vector<std::string> cells;
  std::ranges::transform(marks.by_hand, std::back_inserter(cells), mark_cell);
  std::vector<std::string> adjustments;
  std::ranges::transform(student.adjustments, std::back_inserter(adjustments), &Adjustment::text);
  const Lateness& lateness = student.lateness;
  const std::string minutes =
      lateness.by ? std::to_string(std::chrono::ceil<std::chrono::minutes>(*lateness.by).count())
      : lateness.is_late ? "unknown"
                         : "0";
  cells.insert(cells.end(),
               {mark_cell(total_of(student.results)), minutes, format_points(marks.late_penalty),
                text_cell(join(adjustments, " | "))});
  return cells;
}

}  // namespace

std::string grades_csv(const Selection& selection, const std::vector<StudentResults>& students) {
  const bool has_more = std::ranges::any_of(students, [](const StudentResults& student) {
    return is_more_than_automatic(student) || student.lateness.is_late;
  });
  std::string table = "id,name,score,max_score";
  for (const Exercise* exercise : selection) {
    table += "," + exercise->name;
  }
  if (has_more) {
    for (const HandItem& item : students.front().by_hand) {
      table += "," + text_cell(item.name);
    }
    table += ",automatic_score,minutes_late,late_penalty,adjustments";
  }
  table += "\n";
  for (const StudentResults& student : students) {
    const FinalMarks marks = final_marks(student);
    std::vector<std::string> cells{text_cell(student.id), text_cell(student.name),
                                   mark_cell(marks.total),
                                   format_points(marks.total.points.possible)};
    std::ranges::transform(marks.exercises, std::back_inserter(cells), mark_cell);
    table +=
        join(cells, ",") + (has_more ? "," + join(further_cells(student, marks), ",") : "") + "\n";
  }
  return table;
}

}  // namespace gpulab
