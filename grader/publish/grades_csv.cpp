#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/lms/csv.hpp"
#include "grader/publish/exports.hpp"

namespace gpulab {
namespace {

std::string mark_cell(const Total& total) {
  return total.complete ? format_points(total.points.earned) : "unchecked";
}

}  // namespace

std::string grades_csv(const Selection& selection, const std::vector<StudentResults>& students) {
  std::string table = "id,name,score,max_score";
  for (const Exercise* exercise : selection) {
    table += "," + exercise->name;
  }
  table += "\n";
  for (const StudentResults& student : students) {
    const Total total = total_of(student.results);
    std::vector<std::string> cells{text_cell(student.id), text_cell(student.name), mark_cell(total),
                                   format_points(total.points.possible)};
    for (const Result& result : student.results) {
      cells.push_back(mark_cell(total_of({result})));
    }
    table += join(cells, ",") + "\n";
  }
  return table;
}

}  // namespace gpulab
