#pragma once

#include <map>
#include <string>

namespace gpulab {

/// By path from a tree's top.
using FileTexts = std::map<std::string, std::string>;

/// The headers that a definition sees, as they were when this program was built.
FileTexts exercise_interface();

}  // namespace gpulab
