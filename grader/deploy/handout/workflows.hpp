#pragma once

#include "grader/deploy/handout/students_tree.hpp"

namespace gpulab {

/// Where a students' tree has the script that both workflows run.
constexpr const char* self_check_in_tree = ".ci/self-check";

/// The files with which GitHub Actions and GitLab CI check a student's answers on a push.
Tree workflow_files(const Course& course);

/// The dev container, and the tasks for VS Code.
Tree editor_files(const Course& course);

}  // namespace gpulab
