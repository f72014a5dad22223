#pragma once

#include <functional>

#include "check/checker.hpp"
#include "grader/intake/submission.hpp"
#include "grader/marking/result_store.hpp"

namespace gpulab {

struct StudentResults {
  std::string id;
  std::string name;
  /// In the selection's order.
  std::vector<Result> results;
};

/// One text to check, however many students handed it in.
struct Check {
  std::string key;
  const Exercise* exercise = nullptr;
  const Answer* answer = nullptr;
};

/// The result of the check with this key. Throws the reason if there is none.
using ResultFinder = std::function<Result(const std::string& key)>;

/// What a class's answers are checked under, whichever machine does it.
class Marking {
 public:
  /// The settings' device plays no part.
  Marking(const Course& course, const Selection& selection, const Scheme& scheme,
          const CheckSettings& settings);

  /// A digest of the harness and the settings.
  [[nodiscard]] const std::string& rules() const { return rules_; }

  /// Exercise by exercise, so that its cases and references are made once for the whole class.
  [[nodiscard]] std::vector<Check> checks(const std::vector<Submission>& submissions) const;

  /// A check that the kit or the machine spoils is tried once more, and then stays unchecked.
  [[nodiscard]] Result run(const Check& check, Checker& checker) const;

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
  bool outputs_only_;
  std::string rules_;
};

}  // namespace gpulab
