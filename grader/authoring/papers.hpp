#pragma once

#include <map>
#include <string>
#include <vector>

#include "course/course.hpp"

namespace gpulab {

/// What is amiss with an exercise that shows without running a kernel: its hints, its sample, its
/// handout, its notes and its list of equivalent mutants.
std::vector<std::string> faults_in_papers(const Course& course, const Exercise& exercise);

os::Path equivalents_path(const Course& course, const Exercise& exercise);
/// The entries for this exercise, with their reasons.
std::map<std::string, std::string> equivalents_of(const Course& course, const Exercise& exercise);

}  // namespace gpulab
