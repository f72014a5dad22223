#pragma once

#include "grader/intake/gathering.hpp"

namespace gpulab {

/// Walks the whole input, from the start each time.
using ClassWalk = std::function<void(const EntryVisitor&)>;

struct ClassLayout {
  /// The folders that wrap the whole class.
  std::vector<std::string> wrapper;
  /// By name, for the files and folders directly inside them.
  std::map<std::string, LmsName> owners;
  /// "a folder for each student".
  std::string description;
};

ClassLayout detect_layout(const Search& search, const ClassWalk& walk);

}  // namespace gpulab
