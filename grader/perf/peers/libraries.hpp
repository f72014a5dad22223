#pragma once

#include <optional>

#include "problem.hpp"
#include "workers/opencl/opencl.hpp"

namespace gpulab::peers {

/// A peer's verified time in milliseconds, or nothing if it was not built or lacks the job or the
/// device.
std::optional<double> time_cub(const cl::Device& device, const Problem& problem);
std::optional<double> time_boost(const cl::Device& device, const Problem& problem);

}  // namespace gpulab::peers
