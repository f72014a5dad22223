#pragma once

#include <vector>

#include "protocol/messages.hpp"
#include "workers/opencl/opencl.hpp"

namespace gpulab::device {

/// The usable devices of all platforms, in the loader's order.
std::vector<cl::Device> all_devices();
/// Throws if this process sees fewer devices than the one that chose the index.
cl::Device device_at(std::size_t index);
DeviceInfo describe(const cl::Device& device, std::size_t index);

}  // namespace gpulab::device
