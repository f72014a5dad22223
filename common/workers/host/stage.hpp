#pragma once

#include "protocol/record/control.hpp"
#include "workers/opencl/opencl.hpp"

namespace gpulab::host {

/// What the kit makes once, and lends to every call of the answer.
struct Props {
  Props(const Setup& setup, std::size_t device_index, Control& recorder);

  std::vector<cl_device_id> devices;
  /// One for each device.
  std::vector<cl::Context> contexts;
  cl::Program program;
};

}  // namespace gpulab::host
