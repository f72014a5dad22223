#pragma once

#include <string>

#include "course/course.hpp"

// Which names a new lab or exercise may take. A refusal is an exception that gives the reason.

namespace gpulab {

/// The folder of the lab that `selector` names, or `selector` itself if a new lab may have it.
std::string lab_folder_for(const Course& course, const std::string& selector);

/// The name becomes a file's stem, a C++ namespace, a kernel and a selector, and must suit each.
void require_free_name(const Course& course, const std::string& lab, const std::string& name);

}  // namespace gpulab
