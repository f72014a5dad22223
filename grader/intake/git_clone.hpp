#pragma once

#include "grader/intake/gathering.hpp"

namespace gpulab {

bool is_git_clone(const os::Path& folder);

/// Takes the answers from the last commit up to `last_moment`. If that has no started answer, it
/// takes the newest commit, which is then late. A fault becomes the submission's trouble.
void gather_from_clone(const Search& search, const os::Path& folder, Instant last_moment,
                       Submission& submission);

}  // namespace gpulab
