#pragma once

#include <map>
#include <string>

#include "course/definition_file.hpp"
#include "course/scheme.hpp"

namespace gpulab {

struct TreeFile {
  std::string content;
  bool executable = false;
};

/// By path from the tree's top.
using Tree = std::map<std::string, TreeFile>;

struct TreeOptions {
  /// The course's points and rules, if they are not the kit's.
  std::optional<Scheme> scheme{};
  /// The tree gets only the text of the selected exercises, and their definitions are sealed.
  bool exam = false;
  /// Exercises that the students have from an earlier handout, and that stay as they are.
  std::vector<DefinitionFile> untouched{};
};

/// All that students get for these exercises. Files are picked by what they are, so that a new or
/// stray one stays behind. Throws if a stub has been filled in.
Tree students_tree(const Course& course, const Selection& selection,
                   const TreeOptions& options = {});

}  // namespace gpulab
