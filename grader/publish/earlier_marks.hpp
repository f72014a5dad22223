#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>

#include "base/os/files.hpp"
#include "grader/publish/exports.hpp"

namespace gpulab {

/// What a regrade compares of one answer.
struct BriefMark {
  /// Nothing if the answer is unchecked.
  std::optional<double> score;
  double max_score = 0;
  std::set<std::string> error_codes;
  /// The hash of the answer, where the run has recorded it.
  std::optional<std::string> source{};
  std::optional<double> automatic_score{};
};

/// By the exercise's name, and the student's total under the empty name.
using BriefMarks = std::map<std::string, BriefMark>;

using MarksVisitor =
    std::function<void(const std::string& id, const std::string& name, const BriefMarks&)>;

/// Reads the results.json of an earlier run, and holds only one student at a time. Returns what is
/// wrong with the file, as in "is damaged", or nothing. It may find that after some visits.
std::string read_earlier_marks(const os::Path& file, const MarksVisitor& visit,
                               std::optional<RunStamp>& stamp);

}  // namespace gpulab
