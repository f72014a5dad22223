#pragma once

#include <string>

#include "exercise/exercise.hpp"

namespace gpulab {

/// An exercise's points, budget and forbidden built-ins, as one Markdown paragraph. A handout must
/// hold it word for word, which keeps the two from drifting apart.
std::string terms_of(const Exercise& exercise);

}  // namespace gpulab
