#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/lms/lms.hpp"

namespace gpulab {
namespace {

/// Takes the text up to the next underscore, and that underscore, off the front.
std::string_view take_field(std::string_view& text) {
  const std::string_view field = text.substr(0, text.find('_'));
  text.remove_prefix(std::min(text.size(), field.size() + 1));
  return field;
}

/// Completes `found` if `rest`, which follows the user's id, is as Canvas writes it.
bool take_canvas_file(std::string_view name, std::string_view rest, LmsName& found) {
  found.uploaded = rest != "text.html" && rest != "link.html";
  if (found.uploaded) {
    const std::string_view attachment = take_field(rest);
    if (!is_digits(attachment) || rest.empty()) {
      return false;
    }
    std::from_chars(attachment.data(), attachment.data() + attachment.size(), found.upload_number);
  }
  found.owner = found.number + "//";
  found.prefix = name.substr(0, name.size() - rest.size());
  found.file = rest;
  return true;
}

/// NAME[_LATE]_USER_ATTACHMENT_FILE, and its anonymous, text and link forms.
std::optional<LmsName> parse_canvas_name(std::string_view name) {
  LmsName found;
  std::string_view rest = name;
  if (name.starts_with("anon_") || name.starts_with("LATE_anon_")) {
    found.late = take_field(rest) == "LATE";
    if (found.late) {
      take_field(rest);
    }
    found.student = "anonymous";
    found.number = "anon_" + std::string(take_field(rest));
    if (take_canvas_file(name, rest, found)) {
      return found;
    }
    rest = name;
  }
  // A group's name may end in a number.
  std::optional<LmsName> first;
  take_field(rest);
  while (!rest.empty()) {
    std::string_view student = name.substr(0, name.size() - rest.size() - 1);
    found.number = take_field(rest);
    if (is_digits(found.number) && take_canvas_file(name, rest, found)) {
      constexpr std::string_view late_mark = "_LATE";
      found.late = student.ends_with(late_mark);
      student.remove_suffix(found.late ? late_mark.size() : 0);
      found.student = student;
      if (first) {
        first->other_readings.push_back(found);
      } else {
        first = found;
      }
    }
  }
  return first;
}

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
  const auto matches = indices_where(table.header.cells, [&](const std::string& whole) {
    const auto [title, number] = split_at_bracket(whole);
    if (!is_digits(number)) {
      return false;
    }
    assignments.push_back(whole);
    return wanted.empty() || wanted == number || folded_case(wanted) == folded_case(trim(title)) ||
           folded_case(wanted) == folded_case(whole);
  });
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
  decimal_mark = marked ? text[mark] : decimal_mark;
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

/// For a sheet whose points possible do not tell.
char decimal_mark_in(const SheetTable& table) {
  for (const SheetTable::Row& row : table.rows) {
    for (const std::string& cell : row.cells) {
      if (const std::size_t mark = cell.find_last_of(".,");
          mark != std::string::npos && cell.size() - mark <= 3 && parse_sheet_number(cell)) {
        return cell[mark];
      }
    }
  }
  return '.';
}

bool is_canvas_sheet(const SheetTable& table) {
  return table.column({"ID"}) && table.column({"Student", "LastName"});
}

Gradebook read_canvas_sheet(const SheetTable& table, const std::string& column) {
  const std::size_t marks = assignment_column(table, column);
  const std::size_t ids = table.named_column("ID");
  Gradebook gradebook{.column = table.header.cells[marks], .decimal_mark = decimal_mark_in(table)};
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

/// Canvas shows the feedback under the name of the student's own file, so it must open as that.
void add_canvas_feedback(const Feedback& feedback, ZipFiles& files) {
  const LmsName& origin = feedback.origin;
  if (origin.lms != nullptr && origin.uploaded) {
    files[origin.prefix + (feedback.answers_a_zip ? "feedback.zip" : "feedback.txt")] =
        feedback.answers_a_zip ? zip_of({{"feedback.txt", feedback.text}}) : feedback.text;
  }
}

}  // namespace

Lms canvas_service() {
  return {.name = "Canvas",
          .download = "a Canvas download",
          .sheet = "a Canvas gradebook",
          .sheet_sign = "Canvas's has the columns Student and ID.",
          .filled_sheet = "canvas-gradebook.csv",
          .feedback_zip = "canvas-feedback.zip",
          .has_unmistakable_names = false,
          .marks_late_names = true,
          .parse_name = parse_canvas_name,
          .is_sheet = is_canvas_sheet,
          .read_sheet = read_canvas_sheet,
          .add_feedback = add_canvas_feedback};
}

}  // namespace gpulab
