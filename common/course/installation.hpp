#pragma once

#include "course/course.hpp"

// A program from a build folder belongs to the tree that it was built from. An installed one has a
// read-only copy of the kit, without answers, and serves whichever handout it is started in.

namespace gpulab {

/// Empty if this program is not an installed one.
os::Path installed_kit();

/// The installed kit, or else the tree that this program was built from.
os::Path own_kit();

/// The course for a student's command. An installed program takes GPULAB_ROOT, else the handout
/// around the current folder, else its own kit. Throws if a handout has other exercises than it.
Course nearest_course();

/// The course for an instructor's command. An installed program takes its own kit wherever it is
/// started, since the tree around the current folder may be a student's.
Course own_course();

bool is_installed_kit(const Course& course);

/// Throws if the course's stubs are the installed ones, which nobody can fill in.
void require_handout(const Course& course);

}  // namespace gpulab
