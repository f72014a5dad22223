#pragma once

#include <optional>
#include <string>

namespace gpulab {

/// Gradescope's results.json, from the kit's own for a class of one. If grading stopped and wrote
/// none, or anything is unchecked, it holds no score at all: Gradescope would add up the rest.
std::string gradescope_results(const std::optional<std::string>& kit_results);

}  // namespace gpulab
