#pragma once

#include "grader/intake/submission.hpp"
#include "grader/lms/roster.hpp"

namespace gpulab {

/// What the download's name for a submission says about its rows in a gradebook.
Claim claim_by_origin(const Submission& submission, const Gradebook& gradebook);

/// Gives each person of the roster a submission, under the roster's id: their own, their group's,
/// or an empty one. One that fits nobody stays as it is, with a doubt.
void join_roster(const Roster& roster, const Gradebook& gradebook, const Selection& selection,
                 Intake& intake);

/// The first that has this id or code, or null.
const Submission* find_submission(const Intake& intake, std::string_view name);

}  // namespace gpulab
