#pragma once

#include <map>
#include <string>

#include "protocol/messages.hpp"
#include "workers/device/device_memory.hpp"
#include "workers/opencl/opencl.hpp"

namespace gpulab::device {

/// A source built for one device, and the running of plans with it.
class DeviceProgram {
 public:
  explicit DeviceProgram(const cl::Device& device);

  Build build(const std::string& source, bool optimised);
  Outcome run(const Plan& plan);

  // The parts of `run`, for timing.
  [[nodiscard]] PlanMemory allocate(const Plan& plan) const;
  /// Returns once the device has finished them all.
  std::vector<cl::Event> run_steps(const Plan& plan, PlanMemory& buffers);

  [[nodiscard]] bool is_on_cpu() const {
    return (device_.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU) != 0;
  }

 private:
  cl::Device device_;
  cl::Context context_;
  cl::CommandQueue queue_;
  std::map<std::string, cl::Kernel> kernels_;
};

}  // namespace gpulab::device
