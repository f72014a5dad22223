#pragma once

#include "judge/evidence.hpp"

namespace gpulab {

/// The seed of a check that names none, and of every budget's data.
constexpr std::uint64_t default_seed = 1;

/// Of all its buffers.
std::size_t bytes_in(const Trial& trial);

/// Lays out one case. Throws, naming the exercise, if it does not fit the exercise's signatures.
Trial prepare_trial(const Exercise& exercise, Trial trial);
/// The case that the budget is measured on. The exercise must have a budget.
Trial budget_trial(const Exercise& exercise);
/// The exercise's kernels, or those that its launch code has planned for the cases.
std::vector<KernelInfo> kernels_to_run(const Exercise& exercise, const CaseSet& cases);
CaseSet prepare_cases(const Exercise& exercise, std::uint64_t seed);

}  // namespace gpulab
