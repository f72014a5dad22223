#pragma once

#include <string>
#include <vector>

#include "judge/comparison.hpp"

namespace gpulab {

/// The inputs, and the expected and actual values around the first wrong cell. Wrong cells stand
/// in brackets, and one that was never written shows as [?].
std::vector<std::string> value_table(const Comparison& failure,
                                     const std::vector<KernelInfo>& kernels);

}  // namespace gpulab
