#pragma once

#include "cli/options.hpp"

namespace gpulab {

/// --case and --input.
struct CaseOptions : CaseChoice {
  std::vector<Option> after(std::vector<Option> own);
  /// For all cases unless a choice is made. Throws at a wrong choice.
  [[nodiscard]] Checker checker(const Exercise& exercise, CheckSettings settings) const;
  /// For `CheckSettings::repeated_options`.
  [[nodiscard]] std::string repeated(const AnswerOptions& answer, std::uint64_t seed,
                                     const std::string& course_file,
                                     const os::Path& own_folder) const;
};

}  // namespace gpulab
