#pragma once

#include <optional>
#include <string>
#include <vector>

#include "problem.hpp"
#include "workers/launch/answer/request.hpp"
#include "workers/opencl/opencl.hpp"

namespace gpulab::peers {

/// The text of a lab 11 answer.
struct Answer {
  std::string title;
  std::string source;
  /// What its launch code is told in `queue.is_gpu`, if not the truth.
  std::optional<bool> is_gpu{};
};

/// Compiles the launch code and calls it in this process, so the answer must be one that is
/// trusted. Buffers are numbered from the inputs on, then the output, then scratch.
std::vector<launch::Request> requests_of(const Answer& answer, const Problem& problem,
                                         const cl::Device& device);

inline bool is_gpu(const cl::Device& device) {
  return (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
}

}  // namespace gpulab::peers
