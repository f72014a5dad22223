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

BriefMark brief_mark(const Total& counted, const Total& automatic) {
  const auto score = [](const Total& mark) {
    return mark.complete ? std::optional(to_hundredths(mark.points.earned)) : std::nullopt;
  };
  return {score(counted), counted.points.possible, {}, std::nullopt, score(automatic)};
}

BriefMark brief_mark(const StudentResults& student, const FinalMarks& marks, std::size_t index) {
  const Result& result = student.results[index];
  BriefMark mark =
      brief_mark(marks.exercises[index], {result.points(), result.status != Status::unchecked});
  const auto hash = student.sources.find(result.name);
  mark.source = hash == student.sources.end() ? "" : hash->second;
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
                        const BriefMark& now, const std::string& reasons) {
  const std::string line = fmt::format(
      "{}  {}  {} -> {}{}{}{}", id, exercise, mark_text(before), mark_text(now), reasons,
      codes_text("new errors", now, before), codes_text("errors gone", before, now));
  // The id is a student's text, and the earlier codes come from a file that anyone could edit.
  return "  " + replace_all(printable(line), "\n", " ") + "\n";
}

/// A line for each exercise whose mark has changed, and one for the total if it has moved by more.
std::vector<std::string> changes_of(const StudentResults& student, const BriefMarks& earlier) {
  const FinalMarks marks = final_marks(student);
  std::vector<std::string> lines;
  std::size_t compared = 0;
  double moved = 0;
  bool all_are_known = true;
  for (std::size_t index = 0; index < student.results.size(); ++index) {
    const auto found = earlier.find(student.results[index].name);
    if (found == earlier.end()) {
      continue;
    }
    ++compared;
    const BriefMark& before = found->second;
    const BriefMark now = brief_mark(student, marks, index);
    if (before.score != now.score) {
      const bool is_adjusted =
          before.score != before.automatic_score || now.score != now.automatic_score;
      lines.push_back(change_line(
          student.id, found->first, before, now,
          std::string(before.source && before.source != now.source ? "; another answer" : "") +
              (is_adjusted ? "; an adjustment" : "")));
      all_are_known = all_are_known && before.score && now.score;
      moved += now.score.value_or(0) - before.score.value_or(0);
    }
  }
  const auto total = earlier.find("");
  if (total == earlier.end() || compared != student.results.size() ||
      compared + 1 != earlier.size()) {
    return lines;
  }
  const BriefMark& before = total->second;
  const BriefMark now = brief_mark(marks.total, total_of(student.results));
  if (all_are_known &&
      (before.score && now.score ? to_hundredths(*now.score - *before.score - moved) != 0
                                 : before.score != now.score)) {
    std::string reasons = student.lateness.percent > 0 ? "; " + student.lateness.text() : "";
    reasons += student.by_hand.empty() ? "" : "; marks by hand";
    reasons += std::ranges::count(student.adjustments, "", &Adjustment::target) > 0
                   ? "; an adjustment"
                   : "";
    lines.push_back(
        change_line(student.id, "total", before, now,
                    reasons.empty() ? "; a penalty or an adjustment is gone" : reasons));
  }
  return lines;
}

std::string causes_line(const std::optional<RunStamp>& before, const RunStamp& now) {
  std::vector<std::string> causes;
  if (!before || before->kit_version != now.kit_version) {
    causes.push_back(
        fmt::format("the kit was {} and is {}",
                    before ? shorten(printable(before->kit_version), 20) : "an earlier release",
                    now.kit_version));
  }
  if (before && before->course_sha256 != now.course_sha256) {
    causes.emplace_back("the course file has changed");
  }
  return causes.empty() ? "" : fmt::format("For the whole class, {}.\n", join(causes, ", and "));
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

Regrade::Regrade(const std::vector<StudentResults>& students, RunStamp stamp,
                 const os::Path& output)
    : stamp_(std::move(stamp)), file_(output / file_name) {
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
  std::optional<RunStamp> earlier_stamp;
  const std::string trouble = read_earlier_marks(
      results,
      [&](const std::string& id, const std::string& /*name*/, const BriefMarks& marks) {
        for (const auto& [name, mark] : marks) {
          earlier_exercises.insert(name);
        }
        const auto student = unseen.extract(id);
        if (student.empty()) {
          ++only_earlier.students;
          return;
        }
        lines[student.mapped()] = changes_of(students[student.mapped()], marks);
      },
      earlier_stamp);
  earlier_exercises.erase("");
  replaces_marks_ = !trouble.empty();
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
  causes_ = changes_.empty() ? "" : causes_line(earlier_stamp, stamp_);
  replaces_marks_ = !changes_.empty() || only_earlier.students + only_earlier.exercises > 0;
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
    put(causes_ + unmatched_ + (earlier.empty() ? "" : "\n"));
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
  text += causes_ + unmatched_;
  if (std::error_code absent; changes_.empty() && std::filesystem::exists(file_, absent)) {
    text += fmt::format("{} is kept. It lists what earlier regrades changed.\n", file_name);
  }
  return text;
}

}  // namespace gpulab
