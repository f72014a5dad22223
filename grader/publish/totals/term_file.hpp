#pragma once

#include <string>
#include <vector>

#include "base/os/files.hpp"

namespace gpulab {

/// How the output folders of a term make its grades.
struct TermPlan {
  struct Week {
    std::string name;
    os::Path folder;
    double weight = 1;
    bool may_drop = true;
  };
  struct Grade {
    std::string name;
    /// The least per cent that earns it.
    double from = 0;
  };

  std::vector<Week> weeks;
  std::size_t drop_lowest = 0;
  /// The best first. If there are any, the last one starts at 0.
  std::vector<Grade> grades{};
  os::Path roster{};
};

/// Throws, with the line, for anything that is unknown or out of range.
TermPlan read_term_file(const os::Path& path);
/// Each has the same weight.
TermPlan plan_of_folders(const std::vector<std::string>& folders);

}  // namespace gpulab
