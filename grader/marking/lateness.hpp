#pragma once

#include "grader/intake/submission.hpp"
#include "grader/marking/student_results.hpp"

namespace gpulab {

/// The deadline of the student with these ids, which are in lower case.
Instant deadline_for(const LatePolicy& policy, const Roster& roster,
                     std::vector<std::string> codes);

/// How late each submission is, by what its source knows. What is late or unclear becomes a doubt.
/// Throws, with the line, for a time that fits no student or cannot be read. An extension that fits
/// no student becomes a remark.
std::vector<Lateness> lateness_of(const std::optional<LatePolicy>& policy, const Roster& roster,
                                  const Gradebook& gradebook, Intake& intake);

}  // namespace gpulab
