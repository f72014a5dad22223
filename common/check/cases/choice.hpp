#pragma once

#include "check/kind/kind.hpp"

namespace gpulab {

/// What --case and --input ask for.
struct CaseChoice {
  /// With inputs, this case gives all that they leave open. The default is then the sample.
  std::string name{};
  std::vector<std::string> inputs{};

  [[nodiscard]] bool is_made() const { return !name.empty() || !inputs.empty(); }
};

/// All names that --case takes for the exercise.
std::vector<std::string> case_names(const Exercise& exercise, std::uint64_t seed);

/// Throws `std::runtime_error` at a wrong name or input.
Trial chosen_case(const Kind& kind, std::uint64_t seed, const CaseChoice& choice);

/// The set in which it is the only one.
CaseSet set_of(Trial trial);

}  // namespace gpulab
