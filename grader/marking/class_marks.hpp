#pragma once

#include "grader/marking/shards.hpp"
#include "grader/marking/timed_run.hpp"
#include "report/json.hpp"

namespace gpulab {

/// What marking hands on to publishing.
struct ClassMarks {
  RunFacts facts;
  /// In the order of the submissions. A shard alone has none.
  std::vector<StudentResults> students;
  /// Where the results came from, in a sentence.
  std::string account;
  /// What is left to do, if anything, before the marks are whole.
  std::string debt{};
};

/// The ways from a class's submissions to its marks. All that it is given must outlive it.
class ClassMarker {
 public:
  /// Throws if the scheme marks a time that has no reference solution.
  ClassMarker(const Course& course, const Selection& selection, const Scheme& scheme,
              os::Path store);

  /// Checks and times what the store lacks: of the whole class, or only of one shard.
  ClassMarks mark_here(const std::vector<Submission>& submissions, const CheckSettings& settings,
                       unsigned jobs, std::optional<Shard> shard);
  /// Runs nothing, and takes what the shards have stored.
  [[nodiscard]] ClassMarks merge(const std::vector<Submission>& submissions,
                                 const CheckSettings& settings, std::uint64_t shards) const;

 private:
  const Course& course_;
  const Selection& selection_;
  const Scheme& scheme_;
  os::Path store_;
  TimedRun timed_;
};

}  // namespace gpulab
