#pragma once

#include "check/kind/followed_case.hpp"

namespace gpulab {

/// What assets/inside.js draws. Its types there describe the format.
std::string inside_json(const FollowedCase& run);

}  // namespace gpulab
