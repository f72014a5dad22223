#include <fmt/core.h>

#include <stdexcept>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/lms/gradebook.hpp"

namespace gpulab {
namespace {

/// "Lab 1" and "5501" of "Lab 1 (5501)".
std::pair<std::string, std::string> split_at_bracket(const std::string& text) {
  const std::size_t open = text.rfind('(');
  if (open == std::string::npos || !text.ends_with(')')) {
    return {text, ""};
  }
  return {text.substr(0, open), text.substr(open + 1, text.size() - open - 2)};
}

std::size_t assignment_column(const SheetTable& table, const std::string& wanted) {
  std::vector<std::string> assignments;
  std::vector<std::size_t> matches;
  for (std::size_t column = 0; column < table.header.cells.size(); ++column) {
    const std::string& whole = table.header.cells[column];
    const auto [title, number] = split_at_bracket(whole);
    if (!is_digits(number)) {
      continue;
    }
    assignments.push_back(whole);
    if (wanted.empty() || wanted == number || folded_case(wanted) == folded_case(trim(title)) ||
        folded_case(wanted) == folded_case(whole)) {
      matches.push_back(column);
    }
  }
  if (matches.size() == 1) {
    return matches.front();
  }
  if (assignments.empty()) {
    throw std::runtime_error(
        "it has no assignment's column, such as \"Lab 1 (5501)\"\nPublish the assignment, and "
        "export the gradebook again.");
  }
  throw std::runtime_error(
      fmt::format("{}\nGive --column with the title or the number of one of these: {}",
                  wanted.empty()    ? "it has several assignments"
                  : matches.empty() ? fmt::format("no assignment is \"{}\"", wanted)
                                    : fmt::format("several assignments are \"{}\"", wanted),
                  join(assignments, " | ")));
}

/// Reads a row above the students, which may give the points possible in any language.
void read_points_possible(const SheetTable::Row& row, std::size_t column, double& maximum,
                          char& decimal_mark) {
  const std::string& text = row.cells[column];
  // The row for "Manual Posting" has no label.
  if (text.empty() || (row.cells.front().empty() && !parse_sheet_number(text))) {
    return;
  }
  const std::optional<double> points = parse_sheet_number(text);
  const std::size_t mark = text.find_last_of(".,");
  const bool marked = mark != std::string::npos;
  // Canvas writes two decimals, so three are thousands or a spreadsheet's doing.
  if (!points || (marked && text.size() - mark == 4)) {
    refuse_row(row, fmt::format("the points possible, \"{}\", are not clear", text));
  }
  maximum = *points;
  decimal_mark = marked ? text[mark] : '.';
}

Gradebook::Student canvas_student(const SheetTable& table, const SheetTable::Row& row) {
  const auto cell = [&](const char* title) {
    const std::optional<std::size_t> column = table.column({title});
    return column ? row.cells[*column] : "";
  };
  Gradebook::Student student{cell("ID"), cell("Student")};
  if (!is_digits(student.number)) {
    refuse_row(row, fmt::format("\"{}\" is not a Canvas id", student.number));
  }
  if (student.name.empty()) {
    student.name = cell("LastName") + ", " + cell("FirstName");
  }
  // ELTE's names end in the Neptun code.
  for (const std::string& code : {cell("SIS User ID"), cell("SIS Login ID"), cell("Integration ID"),
                                  split_at_bracket(student.name).second}) {
    if (!code.empty()) {
      student.codes.push_back(folded_case(code));
    }
  }
  return student;
}

}  // namespace

bool is_canvas_sheet(const SheetTable& table) {
  return table.column({"ID"}) && table.column({"Student", "LastName"});
}

Gradebook read_canvas_sheet(const SheetTable& table, const std::string& column) {
  const std::size_t marks = assignment_column(table, column);
  const std::size_t ids = table.named_column("ID");
  Gradebook gradebook{.lms = Lms::canvas, .column = table.header.cells[marks]};
  double maximum = 0;
  for (const SheetTable::Row& row : table.rows) {
    if (row.cells[ids].empty() && gradebook.students.empty() && maximum == 0) {
      read_points_possible(row, marks, maximum, gradebook.decimal_mark);
      continue;
    }
    Gradebook::Student& student = gradebook.students.emplace_back(canvas_student(table, row));
    student.mark = row.raw.cells[marks];
    student.maximum = maximum;
    if (const std::string said = letters_of(row.cells[marks]); said == "ex" || said == "na") {
      student.exemption = row.cells[marks];
    }
  }
  return gradebook;
}

}  // namespace gpulab
