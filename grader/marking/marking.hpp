#pragma once

#include <functional>

#include "check/checker.hpp"
#include "grader/intake/submission.hpp"
#include "grader/marking/result_store.hpp"
#include "grader/marking/student_results.hpp"

namespace gpulab {

/// One text to check, however many students handed it in.
struct Check {
  std::string key;
  const Exercise* exercise = nullptr;
  const Answer* answer = nullptr;
};

/// The result of the check with this key. Throws the reason if there is none.
using ResultFinder = std::function<Result(const std::string& key)>;

/// By exercise, a digest of what its answers are timed against. Throws if the tree lacks that.
std::map<std::string, std::string> yardsticks_of(const Course& course, const Selection& selection,
                                                 const Scheme& scheme);

/// What a class's answers are checked under, whichever machine does it.
class Marking {
 public:
  /// All that it is given must outlive it.
  Marking(const Course& course, const Selection& selection, const Scheme& scheme,
          const CheckSettings& settings);

  [[nodiscard]] const Course& course() const { return course_; }
  [[nodiscard]] const CheckSettings& settings() const { return settings_; }
  /// A digest of the harness and the settings, in which the device plays no part.
  [[nodiscard]] const std::string& rules() const { return rules_; }

  /// Exercise by exercise, so that its cases and references are made once for the whole class.
  [[nodiscard]] std::vector<Check> checks(const std::vector<Submission>& submissions) const;

  /// Checks or times an answer. What the kit or the machine spoils is tried once more, and then
  /// stays unchecked.
  [[nodiscard]] Result run(const Check& check,
                           const std::function<Result(const Source&)>& work) const;

  [[nodiscard]] bool marks_time() const { return !yardsticks_.empty(); }
  /// Throws if time cannot be marked with these settings.
  void require_fit_for_timing() const;
  /// Nothing if the result needs no time.
  [[nodiscard]] std::optional<std::string> key_of_times(const std::string& key,
                                                        const Result& checked) const;

  /// An answer whose result cannot be found is unchecked.
  [[nodiscard]] std::vector<StudentResults> results_of(const std::vector<Submission>& submissions,
                                                       const ResultFinder& find) const;

 private:
  [[nodiscard]] Verdict without_file(const Exercise& exercise, Verdict::State state) const;
  [[nodiscard]] Verdict unchecked_for(const std::string& reason, const Exercise& exercise) const;
  [[nodiscard]] Verdict verdict_on(const Exercise& exercise, const Answer& answer,
                                   const ResultFinder& find) const;

  const Course& course_;
  const Selection& selection_;
  const Scheme& scheme_;
  const CheckSettings& settings_;
  std::string rules_;
  std::map<std::string, std::string> yardsticks_;
};

}  // namespace gpulab
