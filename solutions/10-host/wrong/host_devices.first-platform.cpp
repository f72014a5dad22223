// Looks at the first platform only.
#include <CL/opencl.hpp>
#include <utility>
#include <vector>

std::pair<bool, cl_ulong> rank(const cl::Device& device) {
  const bool is_gpu = (device.getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_GPU) != 0;
  const cl_ulong units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>();
  return {is_gpu, units * device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>()};
}

void host_devices(cl_uint least_mebibytes, cl::Device& chosen) {  // draws: wrong-output
  const cl_ulong least_bytes = cl_ulong{least_mebibytes} * 1024 * 1024;
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  platforms.resize(1);
  for (const cl::Platform& platform : platforms) {
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    for (const cl::Device& device : devices) {
      const bool will_do = device.getInfo<CL_DEVICE_AVAILABLE>() &&
                           device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>() >= least_bytes;
      if (will_do && (chosen() == nullptr || rank(device) > rank(chosen))) {
        chosen = device;
      }
    }
  }
}
