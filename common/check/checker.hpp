#pragma once

#include <deque>
#include <functional>
#include <future>
#include <mutex>

#include "check/cases/choice.hpp"
#include "check/kinds.hpp"
#include "judge/points.hpp"

namespace gpulab {

/// See `CheckRequest::preview`.
using Preview = std::function<void(const Result&)>;

/// Takes a source through the workers to the judge, for students and instructors alike.
/// Several threads may check at once.
class Checker {
 public:
  explicit Checker(CheckSettings settings) : settings_(std::move(settings)) {}
  /// With the cases of one exercise, which are already being drawn under the settings' seed.
  Checker(CheckSettings settings, const Exercise& exercise, std::future<CaseSet> cases)
      : settings_(std::move(settings)), recent_cases_{{exercise.name, cases.share()}} {}
  /// For one case of one exercise. Its results have no mark.
  Checker(CheckSettings settings, const Exercise& exercise, Trial only_case);

  [[nodiscard]] const CheckSettings& settings() const { return settings_; }
  /// The points are the kit's own. `award` gives those of a course file.
  Result check(const Exercise& exercise, const Source& source, Pace pace = Pace::thrifty,
               const Preview& preview = {});
  /// Checks the source, and runs the cases that the page of `gpulab explain` draws.
  Explanation explain(const Exercise& exercise, const Source& source);

 private:
  using SharedCases = std::shared_future<CaseSet>;

  SharedCases cases_for(const Exercise& exercise);

  CheckSettings settings_;
  std::optional<Trial> only_case_;
  std::mutex mutex_;
  /// The cases of the last few exercises: a class is graded one exercise after another.
  std::deque<std::pair<std::string, SharedCases>> recent_cases_;
};

/// The verdict on an answer that no worker sees.
inline Verdict unmarked(const Exercise& exercise, Verdict::State state, bool outputs_only) {
  return {state, outputs_only && exercise.form.has_kernels};
}

}  // namespace gpulab
