#pragma once

#include <string>

#include "course/scheme.hpp"

namespace gpulab {

/// An exercise's points, budget and forbidden built-ins, as one Markdown paragraph. A handout must
/// hold it word for word, which keeps the two from drifting apart.
std::string terms_of(const Exercise& exercise, const Scheme& scheme = {});

}  // namespace gpulab
