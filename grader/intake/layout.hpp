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

ClassLayout detect_layout(const Search& search, const ClassWalk& walk, const ClassFacts& facts);

/// What most folders have before an id that is known, as "lab-1-" in "lab-1-alice". Or nothing.
std::string shared_prefix(const ClassLayout& layout, const ClassFacts& facts);

}  // namespace gpulab
