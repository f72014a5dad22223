#pragma once

#include <string>
#include <vector>

#include "course/scheme.hpp"

namespace gpulab {

/// A course file with what students need in order to see their real points for these exercises. It
/// has no seed, and nothing about the class.
std::string students_course_file(const Scheme& scheme, const std::vector<std::string>& exercises);

}  // namespace gpulab
