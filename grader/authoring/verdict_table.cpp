#include "grader/authoring/verdict_table.hpp"

#include <fmt/core.h>

#include <set>

#include "base/text/text.hpp"

namespace gpulab {
namespace {

using Verdicts = std::map<std::string, std::string>;

constexpr std::string_view column_gap = " | ";
constexpr std::string_view table_heading =
    "# file | score = output + safety + efficiency | groups that fail | costs | findings\n";

std::string column_of(const std::vector<std::string>& entries) {
  return entries.empty() ? "-" : join(entries, ", ");
}

std::string verdict_text(const Result& result) {
  std::vector<std::string> groups;
  for (const GroupMark& group : result.groups) {
    if (!group.passed) {
      groups.push_back(group.name);
    }
  }
  std::vector<std::string> costs;
  costs.reserve(result.costs.size());
  for (const MeasuredCost& cost : result.costs) {
    costs.push_back(fmt::format("{} {}", text_of(cost.metric).key, cost.measured));
  }
  std::vector<std::string> findings;
  for (const Finding& finding : result.findings) {
    // That one tells of this machine's driver, and the table is the same everywhere.
    if (finding.code != Code::device_overruled) {
      findings.push_back(
          fmt::format("{} {} {}", name_of(finding.severity), name_of(finding.code), finding.line));
    }
  }
  const bool all_fail = groups.size() > 1 && groups.size() == result.groups.size();
  return join({fmt::format("{} = {} + {} + {}", format_points(result.points().earned),
                           format_points(result.output.earned), format_points(result.safety.earned),
                           format_points(result.efficiency.earned)),
               all_fail ? "all" : column_of(groups), column_of(costs), column_of(findings)},
              column_gap);
}

Verdicts parse_verdicts(std::string_view text) {
  Verdicts verdicts;
  for (const std::string& line : split_lines(text)) {
    if (const std::size_t gap = line.find(column_gap);
        gap != std::string::npos && !line.starts_with('#')) {
      verdicts[line.substr(0, gap)] = line.substr(gap + column_gap.size());
    }
  }
  return verdicts;
}

std::string exercise_of_file(const std::string& file) {
  const std::string name = os::Path(file).filename();
  return name.substr(0, name.find('.'));
}

std::set<std::string> exercises_in(const Verdicts& verdicts) {
  std::set<std::string> exercises;
  for (const auto& [file, verdict] : verdicts) {
    exercises.insert(exercise_of_file(file));
  }
  return exercises;
}

}  // namespace

void VerdictTable::add(const os::Path& answer, const Result& result) {
  const std::lock_guard lock(mutex_);
  const bool is_own = answer.string().starts_with((solutions_.back() / "").string());
  verdicts_[answer.lexically_relative(is_own ? solutions_.back() : solutions_.front())] =
      verdict_text(result);
}

std::vector<std::string> VerdictTable::differences_from(std::string_view stored) const {
  const Verdicts old = parse_verdicts(stored);
  const std::set<std::string> recorded = exercises_in(old);
  const std::set<std::string> tried = exercises_in(verdicts_);
  const auto text_in = [](const Verdicts& verdicts, const std::string& file) {
    return verdicts.contains(file) ? verdicts.at(file) : "no such file";
  };
  Verdicts both = old;
  both.insert(verdicts_.begin(), verdicts_.end());
  std::vector<std::string> differences;
  for (const auto& [file, verdict] : both) {
    const std::string exercise = exercise_of_file(file);
    if (recorded.contains(exercise) && tried.contains(exercise) &&
        text_in(old, file) != text_in(verdicts_, file)) {
      differences.push_back(fmt::format("{} has another verdict\n  was: {}\n  now: {}", file,
                                        text_in(old, file), text_in(verdicts_, file)));
    }
  }
  return differences;
}

std::string VerdictTable::merged_into(std::string_view stored) const {
  const std::set<std::string> tried = exercises_in(verdicts_);
  Verdicts merged = verdicts_;
  for (const auto& [file, verdict] : parse_verdicts(stored)) {
    if (!tried.contains(exercise_of_file(file)) &&
        (std::filesystem::exists(solutions_.front() / file) ||
         std::filesystem::exists(solutions_.back() / file))) {
      merged.emplace(file, verdict);
    }
  }
  std::string text(table_heading);
  for (const auto& [file, verdict] : merged) {
    text += fmt::format("{}{}{}\n", file, column_gap, verdict);
  }
  return text;
}

}  // namespace gpulab
