#pragma once

#include "timed_kernels.hpp"

namespace gpulab::model {

/// A Markdown table with a column for each half of the exercises, then the kernels that are off by
/// more than a factor of 2 and the pairs that are in the wrong order.
std::string accuracy_text(const std::vector<TimedKernel>& kernels);

/// An SVG of estimate against measurement.
std::string accuracy_plot(const std::vector<TimedKernel>& kernels);

}  // namespace gpulab::model
