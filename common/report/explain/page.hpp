#pragma once

#include "check/kind/explanation.hpp"

namespace gpulab {

/// One HTML document that needs no other file and no network.
std::string explanation_page(const Explanation& explanation);

}  // namespace gpulab
