#include "grader/publish/totals/term_exports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/lms/csv.hpp"
#include "grader/publish/exports.hpp"
#include "grader/publish/output_folder.hpp"

namespace gpulab {
namespace {

constexpr const char* table_name = "totals.csv";
constexpr const char* page_name = "totals.html";

void require_own_folder(const TermPlan& plan, const os::Path& output) {
  if (std::filesystem::exists(output / "results.json")) {
    throw std::runtime_error(output.string() +
                             " holds the marks of one week\nGive --out a folder of its own.");
  }
  if (std::error_code absent;
      std::filesystem::equivalent(plan.roster, output / table_name, absent)) {
    throw std::runtime_error(plan.roster.string() +
                             " is what totals writes, and an input must never be replaced\n"
                             "Move or rename it, or give another --out.");
  }
}

void print_totals(const std::vector<TermStudent>& students) {
  std::size_t width = 0;
  for (const TermStudent& student : students) {
    width = std::max(width, character_count(printable(student.id)));
  }
  for (const TermStudent& student : students) {
    const std::string id = printable(student.id);
    fmt::print("{}{}  {:>7}{}\n", id, std::string(width - character_count(id), ' '),
               student.percent ? fmt::format("{:.2f}%", *student.percent) : "open",
               student.grade.empty() ? "" : "  grade " + printable(student.grade));
  }
  for (const TermStudent& student : students) {
    for (const std::string& note : student.notes) {
      fmt::print("To look at: {}\n", printable(student.id + ": " + note));
    }
  }
}

}  // namespace

std::string totals_csv(const TermPlan& plan, const std::vector<TermStudent>& students) {
  std::string table = "id,name,percent,grade,";
  for (const TermPlan::Week& week : plan.weeks) {
    table += text_cell(week.name) + ",";
  }
  table += "dropped,notes\n";
  for (const TermStudent& student : students) {
    std::vector<std::string> cells{text_cell(student.id), text_cell(student.name),
                                   student.percent ? format_points(*student.percent) : "open",
                                   text_cell(student.grade)};
    std::vector<std::string> dropped;
    for (std::size_t week = 0; week < plan.weeks.size(); ++week) {
      const WeekMark& mark = student.weeks[week];
      cells.push_back(mark.score ? format_points(mark.percent()) : "unchecked");
      if (mark.is_dropped) {
        dropped.push_back(plan.weeks[week].name);
      }
    }
    cells.push_back(text_cell(join(dropped, " | ")));
    cells.push_back(text_cell(join(student.notes, " | ")));
    table += join(cells, ",") + "\n";
  }
  return table;
}

void publish_totals(const TermPlan& plan, const std::vector<TermStudent>& students,
                    const os::Path& output) {
  require_own_folder(plan, output);
  os::require_writable_folder(output);
  const ExportLock lock(output);
  ExportUpdate update(output);
  const std::string table = totals_csv(plan, students);
  os::write_file(update.draft() / table_name, table);
  os::write_file(update.draft() / page_name, totals_page(plan, students));
  const bool differs = std::filesystem::is_regular_file(output / table_name) &&
                       os::read_file(output / table_name) != table;
  const os::Path earlier = update.finish(differs, stamp_for("").time);

  print_totals(students);
  fmt::print("\nJoined {} for {}.\n", count_of(plan.weeks.size(), "week"),
             count_of(students.size(), "student"));
  if (!earlier.empty()) {
    fmt::print("The earlier totals are kept in {}\n", earlier.string());
  }
  fmt::print("Wrote {} and {} in {}\n", table_name, page_name, output.string());
}

}  // namespace gpulab
