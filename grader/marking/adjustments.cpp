#include "grader/marking/adjustments.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/intake/people.hpp"
#include "grader/lms/typed_sheet.hpp"
#include "grader/marking/digest.hpp"

namespace gpulab {
namespace {

/// By name, what a row can be about, and the most points that it can be set to.
using Targets = std::map<std::string, double>;

Targets targets_of(const Selection& selection, const Scheme& scheme) {
  Targets targets;
  for (const Exercise* exercise : selection) {
    targets[exercise->name] = scheme.points_of(*exercise);
  }
  for (const HandItem& item : scheme.term.by_hand) {
    targets[item.name] = item.points;
  }
  double sum = 0;
  for (const auto& [name, points] : targets) {
    sum += points;
  }
  targets[""] = sum;
  return targets;
}

std::string suggestion_among(const std::string& word, const std::vector<std::string>& names) {
  const std::string meant = closest(word, names);
  return meant.empty() ? "" : "\nDid you mean " + meant + "?";
}

void read_points(const TypedSheet& sheet, const SheetTable::Row& row, double most,
                 Adjustment& adjustment) {
  const std::string typed = sheet.cell(row, {"points"});
  if (typed.empty()) {
    return;
  }
  const std::string text = replace_all(replace_all(typed, "\u2212", "-"), "\u2013", "-");
  const bool has_sign = text.starts_with('+') || text.starts_with('-');
  const std::string digits(trim(text.substr(has_sign ? 1 : 0)));
  const std::optional<double> points =
      parse_sheet_number(digits.find_first_of(".,") == 0 ? "0" + digits : digits);
  if (!points) {
    sheet.refuse(row,
                 fmt::format("\"{}\" is not a number of points\nWrite 7.5 to set the points, or "
                             "+1 or -1 to change them.",
                             typed));
  }
  if (*points > most && (!has_sign || most > 0)) {
    sheet.refuse(
        row,
        fmt::format("{} is more than the {} points that there are{}", typed, format_points(most),
                    has_sign ? "" : "\nFor extra points, add a row with a sign, such as +1."));
  }
  adjustment.kind = has_sign ? Adjustment::Kind::add : Adjustment::Kind::set;
  adjustment.points = text.starts_with('-') ? -*points : *points;
}

std::string student_in(const TypedSheet& sheet, const SheetTable::Row& row, const Intake& intake) {
  const std::string name = sheet.cell(row, {"student"});
  const Submission* submission = name.empty() ? nullptr : find_submission(intake, name);
  if (submission == nullptr) {
    std::vector<std::string> ids;
    std::ranges::transform(intake.submissions, std::back_inserter(ids), &Submission::id);
    sheet.refuse(row, name.empty()
                          ? "this row names no student"
                          : fmt::format("there is no student \"{}\"\nUse the id that grades.csv "
                                        "has.{}",
                                        name, suggestion_among(name, ids)));
  }
  return submission->id;
}

/// Of one answer, or of all where the row is about the total. "-" if there is none.
std::string answer_hash(const StudentResults& student, const std::string& target) {
  std::string all;
  for (const auto& [exercise, hash] : student.sources) {
    if (exercise == target) {
      return hash;
    }
    all += hash;
  }
  return target.empty() ? sha256_of(all) : "-";
}

}  // namespace

std::string Adjustments::Row::key() const {
  return digest_of({student, adjustment.text(), answer});
}

Adjustments::Adjustments(const std::vector<os::Path>& files, const Course& course,
                         const Selection& selection, const Scheme& scheme, Intake& intake) {
  const Targets targets = targets_of(selection, scheme);
  std::vector<std::string> names;
  for (const auto& [name, points] : targets) {
    names.push_back(name);
  }
  for (const os::Path& file : files) {
    const TypedSheet sheet(
        file,
        [](const SheetTable& table) {
          return table.column({"student"}) && table.column({"exercise"}) &&
                 table.column({"points"});
        },
        "the columns student, exercise and points, and may have comment and by");
    for (const SheetTable::Row& row : sheet.table.rows) {
      const std::string typed = sheet.cell(row, {"exercise"});
      const auto target = std::ranges::find(names, folded_case(typed), folded_case);
      if (target == names.end() && course.find(lower_case(typed)) != nullptr) {
        intake.remarks.push_back(fmt::format("{} is left out, since {} is not graded in this run",
                                             sheet.place(row), typed));
        continue;
      }
      if (target == names.end()) {
        sheet.refuse(
            row, fmt::format("there is no exercise \"{}\"{}\nFor the total, leave the cell empty.",
                             typed, suggestion_among(typed, names)));
      }
      Adjustment adjustment{.target = *target,
                            .comment = sheet.cell(row, {"comment", "comments"}),
                            .by = sheet.cell(row, {"by"})};
      read_points(sheet, row, targets.at(*target), adjustment);
      std::string answer = lower_case(sheet.cell(row, {"answer"}));
      answer.erase(0, answer.starts_with('#') ? 1 : 0);
      add({student_in(sheet, row, intake), adjustment, answer, sheet.place(row)});
    }
  }
}

void Adjustments::add(Row row) {
  const Adjustment& fresh = row.adjustment;
  if (fresh.kind == Adjustment::Kind::comment && fresh.comment.empty()) {
    return;
  }
  for (const Row& known : rows_) {
    if (known.student != row.student || known.adjustment.target != fresh.target) {
      continue;
    }
    // The same file may have been given twice.
    if (known.key() == row.key()) {
      return;
    }
    if (fresh.kind == Adjustment::Kind::set && known.adjustment.kind == fresh.kind &&
        known.adjustment.points != fresh.points) {
      throw std::runtime_error(fmt::format(
          "{}: this sets {} of {} to {}, but {} sets it to {}\nRemove one of the two rows.",
          row.place, fresh.target.empty() ? "the total" : fresh.target, row.student,
          format_points(fresh.points), known.place, format_points(known.adjustment.points)));
    }
  }
  rows_.push_back(std::move(row));
}

void Adjustments::apply(std::vector<StudentResults>& students, Intake& intake,
                        const os::Path& record) const {
  std::map<std::string, std::string> first_met;
  std::istringstream lines(std::filesystem::exists(record) ? os::read_file(record) : "");
  for (std::string key, hash; lines >> key >> hash;) {
    first_met[key] = hash;
  }
  for (const Row& row : rows_) {
    const auto student = std::ranges::find(students, row.student, &StudentResults::id);
    const std::string hash = answer_hash(*student, row.adjustment.target);
    const std::string& then =
        row.answer.empty() ? first_met.emplace(row.key(), hash).first->second : row.answer;
    Adjustment& adjustment = student->adjustments.emplace_back(row.adjustment);
    adjustment.is_outdated = !hash.starts_with(then);
    if (adjustment.is_outdated) {
      intake.add_doubt(
          intake.submissions.at(static_cast<std::size_t>(student - students.begin())),
          fmt::format("the answer has changed since {} was written, and that row still applies",
                      row.place));
    }
  }
  for (std::size_t index = 0; index < students.size(); ++index) {
    const FinalMarks marks = final_marks(students[index]);
    for (std::size_t item = 0; item < marks.by_hand.size() && !marks.total.complete; ++item) {
      if (!marks.by_hand[item].complete) {
        intake.add_doubt(intake.submissions[index], students[index].by_hand[item].name +
                                                        " has no points yet, so the total is open");
      }
    }
  }
  std::string text;
  for (const auto& [key, hash] : first_met) {
    text += fmt::format("{} {}\n", key, hash);
  }
  if (!text.empty()) {
    os::write_file(record, text);
  }
}

}  // namespace gpulab
