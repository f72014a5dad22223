#include <algorithm>
#include <regex>
#include <set>

#include "base/text/text.hpp"
#include "grader/publish/report/sections.hpp"

namespace gpulab {
namespace {

/// The rows of the table, by how pressing they are.
struct Concerns {
  Markup without_mark;
  Markup zeros;
  Markup doubtful;
  Markup noteworthy;
};

Markup concern_row(std::string_view tone, std::string_view kind, const Markup& who,
                   std::string_view text) {
  return html::format(
      "<tr class=\"{}\"><th class=\"severity\">{}</th><td>{}</td><td>{}</td></tr>\n", tone, kind,
      who, text);
}

/// The first finding of that kind, in a line.
std::string gist_of(const Result& result, Code code) {
  for (const Finding& finding : result.findings) {
    if (finding.code == code) {
      return finding.title;
    }
  }
  return "";
}

/// Why a person should see this zero, or nothing: a slip may have cost all the points.
std::string_view kind_of_zero(const Finding& finding) {
  static const std::regex cells_right(R"((\d+) of (\d+) cells are right)");
  std::smatch counts;
  switch (finding.code) {
    case Code::build_error:
      return "no build";
    case Code::signature:
      return "signature";
    case Code::forbidden:
    case Code::not_portable:
    case Code::api_misuse:
      return "not run";
    default:
      return std::regex_search(finding.explanation, counts, cells_right) &&
                     4 * std::stod(counts[1]) >= 3 * std::stod(counts[2])
                 ? "near miss"
                 : "";
  }
}

void add_checkers_flags(const Result& result, const Markup& who, Concerns& concerns) {
  bool is_zero = result.status == Status::failed;
  for (const Finding& finding : result.findings) {
    const std::string text = result.name + ": " + finding.title;
    if (is_zero && finding.severity == Severity::error && !kind_of_zero(finding).empty()) {
      concerns.zeros += concern_row("error", kind_of_zero(finding), who, text);
      is_zero = false;
    } else if (finding.code == Code::device_overruled ||
               finding.code == Code::simulator_overruled) {
      concerns.noteworthy += concern_row("note", "device", who, text);
    } else if (finding.code == Code::not_portable &&
               contains(finding.title, "differs between compilers")) {
      concerns.noteworthy += concern_row("note", "macro", who, text);
    } else if (finding.code == Code::not_checked && !result.outputs_only) {
      concerns.noteworthy += concern_row("note", "in part", who, text);
    }
  }
}

void add_concerns(const ClassReport& report, std::size_t student, Concerns& concerns) {
  const Submission& submission = report.intake.submissions[student];
  const std::vector<Result>& results = report.students[student].results;
  const Markup who = answer_button(report, student, 0);
  for (const std::string& doubt : submission.doubts) {
    concerns.doubtful += concern_row("warning", "hand-in", who, doubt);
  }
  if (!submission.trouble.empty()) {
    concerns.without_mark += concern_row("error", "refused", who, submission.trouble);
    return;
  }
  if (!submission.is_absent &&
      std::all_of(results.begin(), results.end(), [](const Result& result) {
        return result.status == Status::missing || result.status == Status::not_started;
      })) {
    concerns.doubtful += concern_row("warning", "empty", who, "no started answer was found");
  }
  for (std::size_t exercise = 0; exercise < results.size(); ++exercise) {
    const Result& result = results[exercise];
    if (result.status == Status::unchecked) {
      concerns.without_mark +=
          concern_row("error", "no mark", answer_button(report, student, exercise),
                      result.name + ": " + gist_of(result, Code::not_checked));
    } else {
      add_checkers_flags(result, answer_button(report, student, exercise), concerns);
    }
  }
}

}  // namespace

Markup attention_section(const ClassReport& report) {
  Concerns concerns;
  std::set<std::string> told;
  for (std::size_t student = 0; student < report.students.size(); ++student) {
    add_concerns(report, student, concerns);
    const Submission& submission = report.intake.submissions[student];
    for (const std::string& doubt : submission.doubts) {
      told.insert(submission.id + ": " + doubt);
    }
  }
  for (const std::string& remark : report.intake.remarks) {
    if (!told.contains(remark)) {
      concerns.doubtful += concern_row("warning", "input", "", remark);
    }
  }
  const Markup rows =
      concerns.without_mark + concerns.zeros + concerns.doubtful + concerns.noteworthy;
  const Markup nothing = html::notice("Nothing: everyone has a mark, and no file is in doubt.");
  return html::section("attention", "What needs a look", rows.empty() ? nothing : list_card(rows));
}

}  // namespace gpulab
