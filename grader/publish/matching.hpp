#pragma once

#include "grader/intake/submission.hpp"

namespace gpulab {

/// For each submission, the indices of its students in the gradebook: one, or a group's, or none.
using Matches = std::vector<Rows>;

/// Matches by the service's number or by a code, never by a student's name. A submission whose row
/// would be a guess gets `trouble`. What has no partner, on either side, joins the remarks.
Matches match_students(const Gradebook& gradebook, Intake& intake);

}  // namespace gpulab
