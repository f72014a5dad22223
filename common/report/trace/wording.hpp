#pragma once

#include "check/kind/followed_case.hpp"

// How the terminal and the page speak of a journal.

namespace gpulab {

const Range& range_of(const FollowedCase& run, const Doer& by);
/// "5" or "(3, 4)".
std::string global_id_text(const FollowedCase& run, const Doer& by);
/// "work-item 5 on line 7", and " in launch 2" if that is not the launch `seen_from`.
std::string doer_text(const FollowedCase& run, const Doer& by, std::size_t seen_from);
/// "launch 2 of 3, reduce_sum", or nothing where there is only one.
std::string launch_title(const FollowedCase& run, std::size_t step);

/// What is wrong with an access or a value, or nothing.
std::string trouble_text(Flaw flaw, bool races);
/// "reads in[3] = 7", without its trouble and its writers.
std::string moment_text(const Moment& moment);

/// A number in a buffer at the end of the run, or "?" if it was never written.
std::string result_text(const FollowedCase& run, std::size_t buffer, std::size_t index);
/// "out[3] is 5. It should be 7."
std::string cell_sentence(const FollowedCase& run);

}  // namespace gpulab
