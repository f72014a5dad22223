#include "grader/marking/timed_run.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "base/text/text.hpp"
#include "check/timing/time_marks.hpp"
#include "grader/marking/digest.hpp"
#include "grader/marking/keys.hpp"
#include "report/progress_line.hpp"

namespace gpulab {
namespace {

void refuse_to_mark_time(const std::string& exercise, const std::string& obstacle) {
  if (!obstacle.empty()) {
    throw std::runtime_error(
        fmt::format("the time of {} cannot be marked: {}\nMend that, or take [speed] out of the "
                    "course file.",
                    exercise, obstacle));
  }
}

}  // namespace

TimedRun::TimedRun(const Course& course, const Selection& selection, const Scheme& scheme)
    : course_(course), scheme_(scheme) {
  for (const Exercise* exercise : selection) {
    if (scheme.speed.covers(*exercise)) {
      refuse_to_mark_time(exercise->name, bench::lack_of_reference(course, *exercise));
      yardsticks_[exercise->name] =
          digest_of({scheme.speed.device, course.load(course.solution_path(*exercise)).program});
    }
  }
}

void TimedRun::require_fit(const CheckSettings& settings) const {
  for (const auto& [name, yardstick] : yardsticks_) {
    refuse_to_mark_time(
        name, bench::obstacle_to_marking(course_, scheme_, *course_.find(name), settings));
  }
}

std::optional<std::string> TimedRun::key_of_times(const std::string& key,
                                                  const Result& checked) const {
  const auto yardstick = yardsticks_.find(checked.name);
  // A key's start picks its shard, and both records must fall to the same one.
  return yardstick != yardsticks_.end() && bench::may_be_timed(checked)
             ? std::optional(key + yardstick->second)
             : std::nullopt;
}

void TimedRun::time_answers(const Marking& marking, const std::vector<Check>& checks,
                            const CheckSettings& settings, const os::Path& store) {
  const ResultStore records(store, device_digest(settings));
  std::vector<std::pair<const Check*, std::string>> due;
  for (const Check& check : checks) {
    const std::optional<Result> checked =
        yardsticks_.contains(check.exercise->name) ? records.find(check.key) : std::nullopt;
    if (const std::optional<std::string> key =
            checked ? key_of_times(check.key, *checked) : std::nullopt;
        key && !records.find(*key)) {
      due.emplace_back(&check, *key);
    }
  }
  if (due.empty()) {
    return;
  }

  bench::TimeMarker marker(course_, settings);
  ProgressLine progress("Timing", due.size());
  for (const auto& [check, key] : due) {
    const Source source = check->answer->load(course_);
    const std::optional<Result> checked = records.find(check->key);
    if (!checked || check_key(marking.rules(), *check->exercise, source) != check->key) {
      throw std::runtime_error("a file changed while the class was being graded: grade again");
    }
    Result result;
    for (int attempt = 0; attempt < 2 && result.status == Status::unchecked; ++attempt) {
      result = award(*check->exercise, marker.time(*check->exercise, source, *checked));
    }
    records.keep(key, result);
    if (result.status == Status::unchecked) {
      spoiled_.emplace(key, std::move(result));
    }
    ++timed_;
    progress.advance();
  }
}

ResultFinder TimedRun::over(ResultFinder find) const {
  return [this, find = std::move(find)](const std::string& key) {
    Result checked = find(key);
    const std::optional<std::string> timed_key = key_of_times(key, checked);
    if (!timed_key) {
      return checked;
    }
    const auto spoilt = spoiled_.find(*timed_key);
    return spoilt != spoiled_.end() ? spoilt->second : find(*timed_key);
  };
}

std::string TimedRun::account() const {
  return yardsticks_.empty() ? "" : fmt::format(" Timed {}.", count_of(timed_, "answer"));
}

}  // namespace gpulab
