#pragma once

#include <vector>

#include "exercise/exercise.hpp"

namespace gpulab {

struct Definition {
  const char* lab;
  const char* name;
  Exercise (*define)();
};

// The build writes these from what it finds under labs/, so that no code here names a lab.
std::vector<Definition> built_in_definitions();
extern const char* const built_in_root;
extern const char* const built_in_version;

}  // namespace gpulab
