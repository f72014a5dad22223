#include <fmt/core.h>

#include <mutex>

#include "base/os/parallel.hpp"
#include "base/text/text.hpp"
#include "check/timing/time_marks.hpp"
#include "grader/marking/class_marks.hpp"
#include "grader/marking/keys.hpp"
#include "report/progress_line.hpp"
#include "report/terminal.hpp"

namespace gpulab {
namespace {

/// Finds out before the first check, and not through a hundred unchecked answers.
void require_working_machine(const CheckSettings& settings) {
  const auto require_none = [](const std::string& complaint, const char* advice) {
    if (!complaint.empty()) {
      throw std::runtime_error(fmt::format(
          "a right kernel fails here: {}\nRun \"gpulab doctor\"{}.", trim(complaint), advice));
    }
  };
  if (!settings.outputs_only) {
    require_none(try_simulator(), "");
  }
  if (settings.has_device()) {
    require_none(try_device(settings.device.index),
                 settings.outputs_only ? "" : ", or grade kernels without it: --device none");
  }
}

/// Fills the store, and keeps each result as soon as it is there.
class LocalRun {
 public:
  LocalRun(const Marking& marking, const os::Path& store)
      : marking_(marking), store_(store, device_digest(marking.settings())) {}

  /// Returns "Ran 3 checks, and found 5 in the store."
  std::string check(std::vector<Check> checks, unsigned jobs) {
    const auto is_stored = [&](const Check& check) { return store_.find(check.key).has_value(); };
    const std::size_t stored = std::erase_if(checks, is_stored);
    if (!checks.empty()) {
      os::require_writable_folder(store_.folder());
      require_working_machine(marking_.settings());
      Checker checker(marking_.settings());
      ProgressLine progress("Grading", checks.size());
      os::for_each_index(checks.size(), jobs, [&](std::size_t index) {
        // Another run on the same folder may have done it meanwhile.
        if (const Check& check = checks[index]; !is_stored(check)) {
          keep(check.key, marking_.run(check, [&](const Source& source) {
            return checker.check(*check.exercise, source);
          }));
        }
        progress.advance();
      });
    }
    return fmt::format("Ran {}, and found {} in the store.", count_of(checks.size(), "check"),
                       stored);
  }

  /// One answer at a time, once the checks are over. Each time is a second record in the store.
  std::string time(std::vector<Check> checks) {
    const auto key_of = [&](const Check& check) {
      const std::optional<Result> checked = store_.find(check.key);
      return checked ? marking_.key_of_times(check.key, *checked).value_or("") : "";
    };
    std::erase_if(checks, [&](const Check& check) {
      return key_of(check).empty() || store_.find(key_of(check));
    });
    bench::TimeMarker marker(marking_.course(), marking_.settings());
    ProgressLine progress("Timing", checks.size());
    for (const Check& check : checks) {
      keep(key_of(check), marking_.run(check, [&](const Source& source) {
        return award(*check.exercise, marker.time(*check.exercise, source, find(check.key)));
      }));
      progress.advance();
    }
    return fmt::format(" Timed {}.", count_of(checks.size(), "answer"));
  }

  /// A `ResultFinder`.
  [[nodiscard]] Result find(const std::string& key) const {
    if (std::optional<Result> result = spoiled.contains(key) ? spoiled.at(key) : store_.find(key)) {
      return std::move(*result);
    }
    throw std::runtime_error(
        "the file or its stored result changed while the class was being graded");
  }

  /// What the kit or the machine spoiled, by key.
  std::map<std::string, Result> spoiled;

 private:
  void keep(const std::string& key, Result result) {
    store_.keep(key, result);
    if (result.status == Status::unchecked) {
      const std::lock_guard lock(mutex_);
      spoiled.emplace(key, std::move(result));
    }
  }

  const Marking& marking_;
  ResultStore store_;
  std::mutex mutex_;
};

}  // namespace

ClassMarks mark_here(const Marking& marking, const std::vector<Submission>& submissions,
                     const os::Path& store, unsigned jobs, std::optional<Shard> shard) {
  const CheckSettings& settings = marking.settings();
  marking.require_fit_for_timing();
  std::vector<Check> checks = marking.checks(submissions);
  if (shard) {
    checks = open_shard(*shard, std::move(checks), marking, store);
  }
  LocalRun run(marking, store);
  ClassMarks marks{{settings.device.name, settings.outputs_only}, {}, run.check(checks, jobs)};
  marks.account += marking.marks_time() ? run.time(checks) : "";
  if (!shard) {
    marks.students = marking.results_of(submissions, std::bind_front(&LocalRun::find, &run));
    return marks;
  }
  for (const auto& [key, result] : run.spoiled) {
    marks.account += "\n\n" + std::string(trim(format_result(result)));
    marks.debt =
        fmt::format("{} could not be checked\nMend the cause above and run this shard again.",
                    count_of(run.spoiled.size(), "answer"));
  }
  return marks;
}

}  // namespace gpulab
