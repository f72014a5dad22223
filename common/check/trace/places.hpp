#pragma once

#include "check/kind/followed_case.hpp"

// Cells, work-items and launches as a student names them. What does not exist in the case throws
// `std::runtime_error`.

namespace gpulab {

/// The step of the launch with this number, from 1.
std::size_t named_launch(const Plan& plan, const std::string& number);

/// "5", "3,4" or "(3, 4)": a global id. With no step, in `likely_step` or else the first launch
/// that has it.
Followed named_item(const Plan& plan, const std::string& text, std::optional<std::size_t> step,
                    std::size_t likely_step);

/// "out[3]", "out[1][2]" or "out[3].x", as it is after the step or else at the end.
FollowedCell named_cell(const FollowedCase& run, const std::string& text,
                        std::optional<std::size_t> step);

/// A number in a buffer at the end of the run, under the name of the buffer's first parameter.
FollowedCell cell_at_end(const FollowedCase& run, std::size_t buffer, std::size_t index);

}  // namespace gpulab
