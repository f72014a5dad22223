#pragma once

#include "check/kind/followed_case.hpp"

namespace gpulab {

/// One line of the tree that shows where a cell's value came from.
struct OriginRow {
  /// The branches in front, and then "in[3] = 7".
  std::string value;
  /// "written by work-item 3 on line 5", and what is wrong with that.
  std::string origin{};
  std::string trouble{};
  /// Of the write, or 0.
  int line = 0;
  std::uint64_t time = 0;
};

/// As deep as fits on a screen, unless `all` is wanted. Empty if nothing wrote the cell.
std::vector<OriginRow> origin_rows(const FollowedCase& run, bool all);

/// Which inputs reach the cell in all, also through the parts that the rows leave out.
std::string inputs_sentence(const FollowedCase& run);

}  // namespace gpulab
