#include "grader/publish/regrade.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <ctime>
#include <iterator>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "grader/publish/earlier_marks.hpp"

namespace gpulab {
namespace {

BriefMark brief_mark(const Result& result) {
  BriefMark mark{std::nullopt, result.points().possible, {}};
  if (result.status != Status::unchecked) {
    mark.score = to_hundredths(result.points().earned);
  }
  for (const Finding& finding : result.findings) {
    if (finding.severity == Severity::error) {
      mark.error_codes.emplace(name_of(finding.code));
    }
  }
  return mark;
}

std::string mark_text(const BriefMark& mark) {
  return mark.score ? format_points(*mark.score) + "/" + format_points(mark.max_score)
                    : "unchecked";
}

/// The codes that only the first mark has, after a label.
std::string codes_text(const char* label, const BriefMark& mark, const BriefMark& other) {
  std::vector<std::string> codes;
  std::ranges::set_difference(mark.error_codes, other.error_codes, std::back_inserter(codes));
  return codes.empty() ? "" : fmt::format("; {}: {}", label, shorten(join(codes, ", "), 200));
}

std::string change_line(const std::string& id, const std::string& exercise, const BriefMark& before,
                        const BriefMark& now) {
  const std::string line =
      fmt::format("{}  {}  {} -> {}{}{}", id, exercise, mark_text(before), mark_text(now),
                  codes_text("new errors", now, before), codes_text("errors gone", before, now));
  // The id is a student's text, and the earlier codes come from a file that anyone could edit.
  return "  " + replace_all(printable(line), "\n", " ") + "\n";
}

struct Unmatched {
  std::size_t students = 0;
  std::size_t exercises = 0;

  void describe(const char* run, std::vector<std::string>& parts) const {
    std::vector<std::string> counts;
    for (const auto& [count, noun] :
         {std::pair{students, "student"}, std::pair{exercises, "exercise"}}) {
      if (count > 0) {
        counts.push_back(count_of(count, noun));
      }
    }
    if (!counts.empty()) {
      parts.push_back(fmt::format("{} that only {} has", join_in_words(counts), run));
    }
  }
};

std::string unmatched_line(const Unmatched& earlier, const Unmatched& now) {
  std::vector<std::string> parts;
  earlier.describe("the earlier run", parts);
  now.describe("this run", parts);
  return parts.empty() ? "" : fmt::format("Not compared: {}.\n", join(parts, ", and "));
}

}  // namespace

Regrade::Regrade(const std::vector<StudentResults>& students, const os::Path& output)
    : file_(output / file_name) {
  if (std::error_code absent; std::filesystem::exists(output / "results.json", absent)) {
    compare(students, output / "results.json");
  }
}

void Regrade::compare(const std::vector<StudentResults>& students, const os::Path& results) {
  std::map<std::string, std::size_t> unseen;
  std::set<std::string> exercises;
  for (std::size_t place = 0; place < students.size(); ++place) {
    unseen.emplace(students[place].id, place);
    for (const Result& result : students[place].results) {
      exercises.insert(result.name);
    }
  }
  Unmatched only_earlier;
  std::set<std::string> earlier_exercises;
  std::vector<std::vector<std::string>> lines(students.size());
  const std::string trouble =
      read_earlier_marks(results, [&](const std::string& id, const BriefMarks& marks) {
        for (const auto& [name, mark] : marks) {
          earlier_exercises.insert(name);
        }
        const auto student = unseen.extract(id);
        if (student.empty()) {
          ++only_earlier.students;
          return;
        }
        for (const Result& result : students[student.mapped()].results) {
          const auto before = marks.find(result.name);
          const BriefMark now = brief_mark(result);
          if (before != marks.end() && before->second.score != now.score) {
            lines[student.mapped()].push_back(change_line(id, result.name, before->second, now));
          }
        }
      });
  if (!trouble.empty()) {
    outcome_ = fmt::format("The earlier results.json {}, so the marks were not compared with it.\n",
                           trouble);
    return;
  }
  for (std::vector<std::string>& own : lines) {
    std::ranges::move(own, std::back_inserter(changes_));
  }
  outcome_ = changes_.empty()
                 ? "No mark changed since the earlier run.\n"
                 : count_of(changes_.size(), "mark") + " changed since the earlier run:\n";
  const auto shared = static_cast<std::size_t>(std::ranges::count_if(
      exercises, [&](const std::string& name) { return earlier_exercises.contains(name); }));
  only_earlier.exercises = earlier_exercises.size() - shared;
  unmatched_ = unmatched_line(only_earlier, {unseen.size(), exercises.size() - shared});
}

bool Regrade::write() const {
  if (changes_.empty()) {
    return false;
  }
  const std::string earlier = std::filesystem::is_regular_file(file_) ? os::read_file(file_) : "";
  os::write_file_in_parts(file_, [&](const os::TextSink& put) {
    put(fmt::format("Regrade of {:%Y-%m-%d %H:%M:%S} UTC\n{}", fmt::gmtime(std::time(nullptr)),
                    outcome_));
    std::ranges::for_each(changes_, put);
    put(unmatched_ + (earlier.empty() ? "" : "\n"));
    put(earlier);
  });
  return true;
}

std::string Regrade::summary() const {
  constexpr std::size_t most_shown = 20;
  std::string text = outcome_;
  for (std::size_t index = 0; index < std::min(changes_.size(), most_shown); ++index) {
    text += changes_[index];
  }
  if (changes_.size() > most_shown) {
    text += fmt::format("  and {} more. The whole list is at the top of {}.\n",
                        changes_.size() - most_shown, file_name);
  }
  text += unmatched_;
  if (std::error_code absent; changes_.empty() && std::filesystem::exists(file_, absent)) {
    text += fmt::format("{} is kept. It lists what earlier regrades changed.\n", file_name);
  }
  return text;
}

}  // namespace gpulab
