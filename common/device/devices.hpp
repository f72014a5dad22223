#pragma once

#include <vector>

#include "device/opencl.hpp"
#include "protocol/messages.hpp"

namespace gpulab::device {

/// The usable devices of all platforms, in the loader's order.
std::vector<cl::Device> all_devices();
DeviceInfo describe(const cl::Device& device, std::size_t index);

}  // namespace gpulab::device
