#pragma once

#include "course/course.hpp"

namespace gpulab {

/// Adds the exercises that are not built in: those that `handout` put in the tree, and those in the
/// instructor's `own_folder`, which may be empty. An exercise whose definition cannot be loaded is
/// added with its `fault`, and stops no other. Returns notes on files and exercises left out.
std::vector<std::string> load_definitions(Course& course, const os::Path& own_folder);

}  // namespace gpulab
