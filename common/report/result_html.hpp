#pragma once

#include <string>

#include "judge/result.hpp"

// A result as HTML, for `gpulab explain` and the class report alike.

namespace gpulab {

std::string score_card(const Result& result);
std::string group_marks(const Result& result);
/// Their line numbers link to "#line-N".
std::string finding_cards(const Result& result);
/// The titles of the findings that blame a line.
std::string blame_for(const Result& result, int line);

}  // namespace gpulab
