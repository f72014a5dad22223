#include "workers/opencl/devices.hpp"

#include <stdexcept>

#include "base/text/text.hpp"

namespace gpulab::device {

std::vector<cl::Device> all_devices() {
  std::vector<cl::Platform> platforms;
  try {
    cl::Platform::get(&platforms);
  } catch (const cl::Error&) {
    // The loader reports an empty list as an error.
  }
  if (platforms.empty()) {
    throw std::runtime_error("no OpenCL platform is installed");
  }

  std::vector<cl::Device> usable;
  for (const cl::Platform& platform : platforms) {
    try {
      std::vector<cl::Device> devices;
      platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
      for (const cl::Device& device : devices) {
        if (device.getInfo<CL_DEVICE_AVAILABLE>() != 0 &&
            device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() != 0) {
          usable.push_back(device);
        }
      }
    } catch (const cl::Error&) {
      // A driver whose hardware is absent must not hide the other platforms.
    }
  }
  return usable;
}

cl::Device device_at(std::size_t index) {
  const std::vector<cl::Device> devices = all_devices();
  if (index >= devices.size()) {
    throw std::runtime_error("the worker does not find device " + std::to_string(index) +
                             ": a driver has failed to load");
  }
  return devices[index];
}

DeviceInfo describe(const cl::Device& device, std::size_t index) {
  const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
  return {
      .index = index,
      .type = (type & CL_DEVICE_TYPE_CPU) != 0   ? DeviceInfo::Type::cpu
              : (type & CL_DEVICE_TYPE_GPU) != 0 ? DeviceInfo::Type::gpu
                                                 : DeviceInfo::Type::other,
      .name = std::string(trim(device.getInfo<CL_DEVICE_NAME>())),
      .platform = cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>()).getInfo<CL_PLATFORM_NAME>(),
      .language = std::string(trim(device.getInfo<CL_DEVICE_OPENCL_C_VERSION>())),
      .compute_units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
      .largest_group = device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>(),
      .local_bytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(),
      .global_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
  };
}

}  // namespace gpulab::device
