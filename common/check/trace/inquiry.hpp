#pragma once

#include "check/trace/follower.hpp"

// What to follow in a case. A verdict on that case tells which of its faults matter.

namespace gpulab {

/// As they were typed. With none, the first fault or wrong cell is followed.
struct Question {
  std::string item{};
  std::string cell{};
  std::string launch{};
};

/// For `gpulab trace`. Throws `std::runtime_error` if the question does not fit the case.
FollowedCase answer_question(Follower follower, const Verdict& verdict, const Question& question);

/// For a page: the same as with no question, and then as many whole groups as a page can hold.
FollowedCase follow_groups(Follower follower, const Verdict& verdict);

}  // namespace gpulab
