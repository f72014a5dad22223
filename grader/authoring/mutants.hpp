#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace gpulab {

/// A solution with one typical mistake put in.
struct Mutant {
  /// The old line and the new, which stays the same when other lines move.
  std::string change;
  std::string text;
  /// In the solution.
  int line = 0;
};

/// Drops each barrier and each guard, moves each bound by one, makes each atomic plain, swaps each
/// use of a width and a height, and changes each starting value.
std::vector<Mutant> mutants_of(const std::string& solution);

/// Reads an equivalent-mutants.txt: "EXERCISE: CHANGE" on a line, and the reason indented below.
/// Returns the reasons by that first line.
std::map<std::string, std::string> parse_equivalents(std::string_view text);

}  // namespace gpulab
