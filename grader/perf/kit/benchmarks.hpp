#pragma once

#include "course/course.hpp"

// Each prints Markdown. GPULAB_STUDENTS gives those that grade another size of class.

namespace gpulab {

/// The simulator alone, on a medium and on the largest case. GPULAB_PEER may hold the command of
/// another simulator, which then runs the medium case's first launch too.
void time_simulation(const Course& course, const Selection& selection);

/// A check after an edit, with no device and with one, a compile error and the launcher, each
/// against the floor.
void time_checks(const Course& course, const Selection& selection);

/// How soon a terminal shows the first finding on each wrong variant, against the floor.
void time_findings(const Course& course, const Selection& selection);

/// Grading answers that are all right and all different, with no device and with one, and grading
/// them again.
void time_grading(const Course& course, const Selection& exercises);

/// The time for each student and the memory, in a class of 100 and one of 1,000.
void time_class_sizes(const Course& course, const Selection& exercises);

}  // namespace gpulab
