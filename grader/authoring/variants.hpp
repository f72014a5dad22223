#pragma once

#include <string>
#include <vector>

#include "course/course.hpp"
#include "judge/result.hpp"

// Variants are answers other than the solution, kept as solutions/LAB/KIND/EXERCISE.WHAT.cl.
// A comment "draws: CODE" names an error that must fall on its line, "warns: CODE" a warning or
// note.

namespace gpulab {

/// `kind` is "wrong" or "right".
std::vector<os::Path> variants_of(const Course& course, const Exercise& exercise, const char* kind);

/// EXERCISE.serial.cl is right, but not parallel.
bool is_serial_variant(const os::Path& path);

/// How the result departs from what the source's comments name. An error that none names counts
/// too: it is a false accusation, or a consequence that should have been left out.
std::vector<std::string> departures_from_markers(const Source& source, const Result& result);

}  // namespace gpulab
