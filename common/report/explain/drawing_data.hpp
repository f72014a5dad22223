#pragma once

#include "check/kind/explanation.hpp"

// The JSON that the page's script draws from.

namespace gpulab {

/// The steps of a traced run with their accesses and faults. assets/accesses.js reads it.
std::string trace_json(const Explanation& explanation, const CaseRun& run);

/// The expected and actual values of a 2-D output, or of a window on it. assets/pictures.js
/// reads it.
std::string picture_json(const Explanation& explanation, const CaseRun& run);

}  // namespace gpulab
