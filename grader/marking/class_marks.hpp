#pragma once

#include "grader/marking/shards.hpp"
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

/// Checks and times on this machine what the store lacks: of the whole class, or of one shard. If
/// nothing is lacking, no kernel runs. Throws if the machine or the store does not work.
ClassMarks mark_here(const Marking& marking, const std::vector<Submission>& submissions,
                     const os::Path& store, unsigned jobs, std::optional<Shard> shard);

/// Runs nothing, and takes what the shards have stored.
ClassMarks merge_marks(const Marking& marking, const std::vector<Submission>& submissions,
                       const os::Path& store, std::uint64_t shards);

}  // namespace gpulab
