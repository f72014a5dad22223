#pragma once

#include "grader/marking/marking.hpp"

namespace gpulab {

/// Checks on this machine what the store lacks, and keeps each result as soon as it is there.
class LocalRun {
 public:
  /// If nothing is lacking, no kernel runs. Throws if the machine or the store does not work.
  LocalRun(const Marking& marking, std::vector<Check> checks, const CheckSettings& settings,
           const os::Path& store, unsigned jobs);

  /// A `ResultFinder`.
  [[nodiscard]] Result find(const std::string& key) const;
  /// The checks that the kit or the machine spoiled, by key.
  [[nodiscard]] const std::map<std::string, Result>& spoiled() const { return spoiled_; }
  /// "Ran 3 checks, and found 5 in the store."
  [[nodiscard]] const std::string& account() const { return account_; }

 private:
  ResultStore store_;
  std::map<std::string, Result> spoiled_;
  std::string account_;
};

}  // namespace gpulab
