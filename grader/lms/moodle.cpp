#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/lms/lms.hpp"
#include "grader/lms/times.hpp"

namespace gpulab {
namespace {

/// NAME_PARTICIPANT_assignsubmission_PLUGIN[_[FILE]].
std::optional<LmsName> parse_moodle_name(std::string_view name) {
  constexpr std::string_view mark = "_assignsubmission_";
  const std::size_t at = name.find(mark);
  if (at == std::string_view::npos) {
    return std::nullopt;
  }
  LmsName found;
  std::string_view student = name.substr(0, at);
  if (const std::size_t gap = student.rfind('_');
      gap != std::string_view::npos && (gap + 1 == at || is_digits(student.substr(gap + 1)))) {
    found.number = student.substr(gap + 1);
    student = student.substr(0, gap);
  }
  found.student = student;
  // A group may have a participant's number.
  found.owner = found.number + "/" + found.student;
  const std::string_view plugin = name.substr(at + mark.size());
  found.uploaded = plugin.substr(0, plugin.find('_')) == "file";
  found.file = contains(plugin, "_") ? plugin.substr(plugin.find('_') + 1) : "";
  found.prefix = name.substr(0, name.size() - found.file.size());
  return found;
}

// A sheet's titles are in the teacher's language. Where they are not English, the columns are told
// by Moodle's order: the identifier, the name, and later the grade with its maximum right after it.

/// "812" of "Participant 812" in any language, or nothing.
std::string participant_number(const std::string& identifier) {
  const std::size_t start = identifier.find_first_of("0123456789");
  const bool sound = start != 0 && start != std::string::npos &&
                     is_digits(identifier.substr(start)) && identifier[start - 1] != '-';
  return sound ? identifier.substr(start) : "";
}

bool could_be_maximum(const SheetTable& table, std::size_t column) {
  return column < table.header.cells.size() && !table.rows.empty() &&
         parse_sheet_number(table.rows.front().cells[column]).value_or(0) > 0 &&
         std::ranges::all_of(table.rows, [&](const SheetTable::Row& row) {
           return row.cells[column] == table.rows.front().cells[column];
         });
}

bool could_be_grades(const SheetTable& table, std::size_t column) {
  return std::ranges::all_of(table.rows, [&](const SheetTable::Row& row) {
    return row.cells[column].empty() || parse_sheet_number(row.cells[column]);
  });
}

std::size_t grade_column(const SheetTable& table, const std::string& wanted) {
  if (!wanted.empty() || table.column({"Grade"})) {
    return table.named_column(wanted.empty() ? "Grade" : wanted);
  }
  std::vector<std::size_t> found;
  for (std::size_t column = 1; column < table.header.cells.size(); ++column) {
    if (could_be_grades(table, column) && could_be_maximum(table, column + 1) &&
        !could_be_maximum(table, column + 2)) {
      found.push_back(column);
    }
  }
  if (found.size() != 1) {
    throw std::runtime_error("the grade's column is not clear\nGive --column with one of these: " +
                             join(table.header.cells, " | "));
  }
  return found.front();
}

double maximum_grade(const SheetTable& table, const SheetTable::Row& row, std::size_t grades) {
  const std::size_t column = table.column({"Maximum Grade"}).value_or(grades + 1);
  const std::string text = column < row.cells.size() ? row.cells[column] : "";
  // A scale has a line for each of its steps, and those may be numbers.
  const bool is_scale = table.column({"Scale"}) || (column < row.raw.cells.size() &&
                                                    contains(row.raw.cells[column].text, "\n"));
  const double maximum = is_scale ? 0 : parse_sheet_number(text).value_or(0);
  if (maximum == 0) {
    throw std::runtime_error(
        fmt::format("line {}: \"{}\" is not a maximum grade\nThe assignment must be graded in "
                    "points, not on a scale.",
                    row.raw.line, text));
  }
  return maximum;
}

std::vector<std::string> moodle_codes(const SheetTable& table, const SheetTable::Row& row) {
  std::vector<std::string> codes;
  for (std::size_t column = 0; column < row.cells.size(); ++column) {
    const std::string& cell = row.cells[column];
    const std::string title = letters_of(table.header.cells[column]);
    const bool is_address = contains(cell, "@") && !contains(cell, " ");
    if (!cell.empty() && (is_address || title == "idnumber" || title == "username")) {
      codes.push_back(folded_case(cell));
    }
  }
  return codes;
}

/// Only English is understood. In another language the time of the last change may still serve.
void read_status(const SheetTable& table, const SheetTable::Row& row, Gradebook::Student& student) {
  if (const auto column = table.column({"Last modified (submission)"})) {
    student.changed_at = row.cells[*column];
  }
  const auto column = table.column({"Status"});
  const std::string status = column ? lower_case(row.cells[*column]) : "";
  student.is_draft = status.starts_with("draft");
  if (contains(status, " late")) {
    student.late_by = parse_duration(status);
  } else if (status.starts_with("submitted")) {
    student.late_by = std::chrono::seconds(0);
  }
}

bool is_moodle_sheet(const SheetTable& table) {
  constexpr std::size_t least_columns = 4;
  return table.header.cells.size() >= least_columns &&
         (table.column({"Identifier"}) ||
          (!table.rows.empty() && participant_number(table.header.cells.front()).empty() &&
           !table.header.cells[1].empty() &&
           !participant_number(table.rows.front().cells.front()).empty()));
}

Gradebook read_moodle_sheet(const SheetTable& table, const std::string& column) {
  const std::optional<std::size_t> english = table.column({"Identifier"});
  const std::size_t identifiers = english.value_or(0);
  const std::size_t names = english ? table.column({"Full name"}).value_or(identifiers) : 1;
  const std::optional<std::size_t> groups = table.column({"Group", "Csoport", "Gruppe"});
  const std::size_t grades = grade_column(table, column);

  // A decimal point works in every language, and a comma does not.
  Gradebook gradebook{.column = table.header.cells[grades]};
  for (const SheetTable::Row& row : table.rows) {
    const std::string& identifier = row.cells[identifiers];
    const std::string number = participant_number(identifier);
    if (number.empty()) {
      refuse_row(row, fmt::format("\"{}\" is not like \"Participant 812\"", identifier));
    }
    gradebook.students.push_back({.number = number,
                                  .name = row.cells[names],
                                  .identifier = identifier,
                                  .group = groups ? row.cells[*groups] : "",
                                  .codes = moodle_codes(table, row),
                                  .mark = row.raw.cells[grades],
                                  .maximum = maximum_grade(table, row, grades)});
    read_status(table, row, gradebook.students.back());
  }
  return gradebook;
}

/// Moodle numbers groups and participants separately, so that a number alone proves nothing.
bool bears_the_name(const Gradebook::Student& student, const LmsName& origin) {
  const std::string name = letters_of(origin.student);
  const std::string listed = letters_of(student.name);
  return (!listed.empty() && name.ends_with(listed)) ||
         name + student.number == letters_of(student.identifier);
}

Claim moodle_claim(const LmsName& origin, const Gradebook& gradebook, const Rows& rows) {
  if (!rows.empty() && bears_the_name(gradebook.students[rows.front()], origin)) {
    return {.rows = rows, .keeps_name = true};
  }
  const std::string group = letters_of(origin.student);
  const Rows members = indices_where(gradebook.students, [&](const auto& student) {
    return !student.group.empty() && letters_of(student.group) == group;
  });
  if (!members.empty() || rows.empty()) {
    return {.rows = members, .by_group = true, .keeps_name = true};
  }
  return {{},
          fmt::format("number {} is {} in the download, but {} in the gradebook", origin.number,
                      origin.student, gradebook.students[rows.front()].name)};
}

std::string moodle_feedback_path(std::string name, const std::string& number) {
  // Moodle splits at underscores, and skips what starts with a dot or a tilde.
  std::replace_if(
      name.begin(), name.end(),
      [](char letter) { return contains("_/\\.~", std::string_view(&letter, 1)); }, ' ');
  return fmt::format("{}_{}_assignsubmission_file/feedback.txt",
                     trim(name).empty() ? "Participant" : trim(name), number);
}

/// Moodle reads the number as a group's where the work was handed in by groups. So the download's
/// own name and number are kept wherever there are any.
void add_moodle_feedback(const Feedback& feedback, ZipFiles& files) {
  const LmsName& origin = feedback.origin;
  if (origin.lms != nullptr && !origin.number.empty()) {
    files.emplace(moodle_feedback_path(origin.student, origin.number), feedback.text);
    return;
  }
  for (const std::size_t row : feedback.gradebook != nullptr ? feedback.rows : Rows{}) {
    const Gradebook::Student& student = feedback.gradebook->students[row];
    files[moodle_feedback_path(student.name, student.number)] = feedback.text;
  }
}

}  // namespace

Lms moodle_service() {
  return {.name = "Moodle",
          .download = "a Moodle download",
          .sheet = "a Moodle grading worksheet",
          .sheet_sign = "Moodle's rows start like \"Participant 812\".",
          .filled_sheet = "moodle-worksheet.csv",
          .feedback_zip = "moodle-feedback.zip",
          .upload_advice =
              "In Moodle, upload the worksheet first and then the feedback zip. In the other "
              "order, Moodle skips the worksheet's marks.",
          .has_unmistakable_names = true,
          .parse_name = parse_moodle_name,
          .is_sheet = is_moodle_sheet,
          .read_sheet = read_moodle_sheet,
          .claim = moodle_claim,
          .add_feedback = add_moodle_feedback};
}

}  // namespace gpulab
