#include "grader/marking/marking.hpp"

#include <set>

#include "base/os/system.hpp"
#include "base/text/unicode.hpp"
#include "check/timing/time_marks.hpp"
#include "grader/marking/digest.hpp"
#include "grader/marking/keys.hpp"

namespace gpulab {
namespace {

void refuse_to_mark_time(const std::string& exercise, const std::string& obstacle) {
  if (!obstacle.empty()) {
    throw std::runtime_error("the time of " + exercise + " cannot be marked: " + obstacle +
                             "\nMend that, or take [speed] out of the course file.");
  }
}

std::map<std::string, std::string> source_hashes(const Submission& submission) {
  std::map<std::string, std::string> hashes;
  for (const auto& [exercise, answer] : submission.answers) {
    try {
      if (answer.found()) {
        hashes[exercise] = sha256_of(answer.bytes());
      }
    } catch (const std::runtime_error&) {
      // Its result is unchecked, and says why.
      continue;
    }
  }
  return hashes;
}

}  // namespace

std::map<std::string, std::string> yardsticks_of(const Course& course, const Selection& selection,
                                                 const Scheme& scheme) {
  std::map<std::string, std::string> yardsticks;
  for (const Exercise* exercise : selection) {
    if (scheme.speed.covers(*exercise)) {
      refuse_to_mark_time(exercise->name, bench::lack_of_reference(course, *exercise));
      yardsticks[exercise->name] =
          digest_of({scheme.speed.device, course.load(course.solution_path(*exercise)).program});
    }
  }
  return yardsticks;
}

Marking::Marking(const Course& course, const Selection& selection, const Scheme& scheme,
                 const CheckSettings& settings)
    : course_(course),
      selection_(selection),
      scheme_(scheme),
      settings_(settings),
      rules_(rules_digest(harness_digest(course, os::Path(os::own_executable()).parent_path()),
                          settings)),
      yardsticks_(yardsticks_of(course, selection, scheme)) {}

std::vector<Check> Marking::checks(const std::vector<Submission>& submissions) const {
  std::vector<Check> checks;
  for (const Exercise* exercise : selection_) {
    std::set<std::string> seen;
    for (const Submission& submission : submissions) {
      if (!submission.trouble.empty() || !submission.answers.at(exercise->name).found()) {
        continue;
      }
      const Answer& answer = submission.answers.at(exercise->name);
      try {
        if (std::string key = check_key(rules_, *exercise, answer.load(course_));
            seen.insert(key).second) {
          checks.push_back({std::move(key), exercise, &answer});
        }
      } catch (const std::runtime_error&) {
        // `results_of` meets the same error, and tells of it.
        continue;
      }
    }
  }
  return checks;
}

Result Marking::run(const Check& check, const std::function<Result(const Source&)>& work) const {
  const Exercise& exercise = *check.exercise;
  Result result;
  for (int attempt = 0; attempt < 2 && result.status == Status::unchecked; ++attempt) {
    try {
      const Source source = check.answer->load(course_);
      result =
          check_key(rules_, exercise, source) == check.key
              ? work(source)
              : award(exercise,
                      unchecked_for("a file changed while the class was being graded", exercise));
    } catch (const std::exception& error) {
      result = award(exercise, unchecked_for(error.what(), exercise));
    }
  }
  return result;
}

void Marking::require_fit_for_timing() const {
  for (const auto& [name, yardstick] : yardsticks_) {
    refuse_to_mark_time(
        name, bench::obstacle_to_marking(course_, scheme_, *course_.find(name), settings_));
  }
}

std::optional<std::string> Marking::key_of_times(const std::string& key,
                                                 const Result& checked) const {
  // A key's start picks its shard, and both records must fall to the same one.
  return yardsticks_.contains(checked.name) && bench::may_be_timed(checked)
             ? std::optional(key + yardsticks_.at(checked.name))
             : std::nullopt;
}

std::vector<StudentResults> Marking::results_of(const std::vector<Submission>& submissions,
                                                const ResultFinder& find) const {
  std::vector<StudentResults> students;
  for (const Submission& submission : submissions) {
    students.push_back({submission.id, submission.name, {}});
    students.back().by_hand = scheme_.term.by_hand;
    students.back().notes = submission.notes;
    students.back().sources = source_hashes(submission);
    students.back().results.reserve(selection_.size());
    for (const Exercise* exercise : selection_) {
      students.back().results.push_back(
          award(*exercise,
                submission.trouble.empty()
                    ? verdict_on(*exercise, submission.answers.at(exercise->name), find)
                    : unchecked_for(submission.trouble, *exercise),
                scheme_));
    }
  }
  return students;
}

Verdict Marking::without_file(const Exercise& exercise, Verdict::State state) const {
  Verdict verdict = unmarked(exercise, state, settings_.outputs_only);
  verdict.path = exercise.file_name();
  return verdict;
}

Verdict Marking::unchecked_for(const std::string& reason, const Exercise& exercise) const {
  Verdict verdict = without_file(exercise, Verdict::State::unchecked);
  verdict.findings.push_back(
      {.code = Code::not_checked, .severity = Severity::note, .title = printable(reason)});
  return verdict;
}

Verdict Marking::verdict_on(const Exercise& exercise, const Answer& answer,
                            const ResultFinder& find) const {
  Verdict verdict = without_file(exercise, Verdict::State::missing);
  if (answer.found()) {
    try {
      const std::string key = check_key(rules_, exercise, answer.load(course_));
      Result checked = find(key);
      const std::optional<std::string> timed = key_of_times(key, checked);
      verdict = timed ? find(*timed) : std::move(checked);
    } catch (const std::runtime_error& error) {
      verdict = unchecked_for(error.what(), exercise);
    }
    verdict.path = printable(answer.shown_as);
  }
  for (const std::string& reason : answer.passed_over) {
    verdict.findings.push_back(
        {.code = Code::file_ignored, .severity = Severity::warning, .title = printable(reason)});
  }
  return verdict;
}

}  // namespace gpulab
