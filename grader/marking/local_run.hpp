#pragma once

#include "grader/marking/marking.hpp"

namespace gpulab {

/// Checks on this machine what the store lacks, and keeps each result as soon as it is there.
class LocalRun {
 public:
  LocalRun(const CheckSettings& settings, const os::Path& store);

  /// If nothing is lacking, no kernel runs. Returns "Ran 3 checks, and found 5 in the store."
  /// Throws if the machine or the store does not work.
  std::string check(const Marking& marking, std::vector<Check> checks, unsigned jobs);

  /// A `ResultFinder`.
  [[nodiscard]] Result find(const std::string& key) const;
  /// The checks that the kit or the machine spoiled, by key.
  [[nodiscard]] const std::map<std::string, Result>& spoiled() const { return spoiled_; }

 private:
  const CheckSettings& settings_;
  ResultStore store_;
  std::map<std::string, Result> spoiled_;
};

}  // namespace gpulab
