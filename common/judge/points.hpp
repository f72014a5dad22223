#pragma once

#include "course/scheme.hpp"
#include "judge/result.hpp"

namespace gpulab {

/// The most of an exercise's points that an answer earns if it is not parallel.
constexpr double serial_share = 0.4;

/// The one rule for points and for the status. New points or weights need no new check.
/// `why_untimed` takes out the points that the scheme gives for time, with a note of that reason.
Result award(const Exercise& exercise, Verdict verdict, const Scheme& scheme = {},
             const std::string& why_untimed = {});

}  // namespace gpulab
