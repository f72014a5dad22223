#pragma once

#include "grader/intake/gathering.hpp"

namespace gpulab {

/// Walks the whole input, from the start each time.
using ClassWalk = std::function<void(const EntryVisitor&)>;

/// Whose a file or folder at the top of the class is.
struct Owner {
  /// The same for all that is one student's, and for nothing else.
  std::string key;
  /// Where no service named it, `student` alone is set.
  LmsName name;
};

struct ClassLayout {
  /// The folders that wrap the whole class.
  std::vector<std::string> wrapper;
  /// By name, for the files and folders directly inside them.
  std::map<std::string, Owner> owners;
  /// "a Canvas download".
  std::string description;
};

ClassLayout detect_layout(const Search& search, const ClassWalk& walk);

}  // namespace gpulab
