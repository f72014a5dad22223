#pragma once

#include <map>
#include <string>

#include "course/course.hpp"

namespace gpulab {

struct TreeFile {
  std::string content;
  bool executable = false;
};

/// By path from the tree's top.
using Tree = std::map<std::string, TreeFile>;

/// All that students get for these exercises. Files are picked by what they are, so that a new or
/// stray one stays behind. Throws if a stub has been filled in.
Tree students_tree(const Course& course, const Selection& selection);

/// Where a tree has the exercise's definition.
std::string definition_in_tree(const Exercise& exercise);

}  // namespace gpulab
