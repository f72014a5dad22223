#include "workers/host/stage.hpp"

#include <algorithm>
#include <stdexcept>

#include "workers/opencl/devices.hpp"

namespace gpulab::host {
namespace {

/// The chosen device and one of another type if there is one, else two parts of the chosen.
std::vector<cl::Device> two_devices(const std::vector<cl::Device>& all, cl::Device chosen) {
  for (const cl::Device& other : all) {
    // Some drivers claim every type at once.
    if ((other.getInfo<CL_DEVICE_TYPE>() & chosen.getInfo<CL_DEVICE_TYPE>() &
         ~cl_device_type{CL_DEVICE_TYPE_DEFAULT}) == 0) {
      return {chosen, other};
    }
  }
  const cl_uint half = std::max(chosen.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>() / 2, cl_uint{1});
  const std::array<cl_device_partition_property, 3> equally{CL_DEVICE_PARTITION_EQUALLY, half, 0};
  std::vector<cl::Device> parts;
  try {
    chosen.createSubDevices(equally.data(), &parts);
  } catch (const cl::Error&) {
    parts = all;
    std::erase(parts, chosen);
  }
  if (parts.empty()) {
    throw std::runtime_error(
        "this exercise needs two devices, or one that can be split. PoCL adds one: sudo apt-get "
        "install pocl-opencl-icd");
  }
  // A single core gives a single part.
  return {parts[0], parts.size() > 1 ? parts[1] : chosen};
}

}  // namespace

Props::Props(const Setup& setup, std::size_t device_index, Control& recorder) {
  if (setup.stage != Stage::made_up_machine) {
    const cl::Device chosen = device::device_at(device_index);
    for (const cl::Device& device : setup.stage == Stage::two_devices
                                        ? two_devices(device::all_devices(), chosen)
                                        : std::vector{chosen}) {
      devices.push_back(device());
    }
  }
  recorder.set_stage(setup, devices);
  // Also where the answer makes its own: a driver that loses its last context starts from cold.
  for (cl_device_id device : devices) {
    contexts.emplace_back(cl::Device(device, true));
  }
  if (setup.builds_program) {
    program = cl::Program(contexts.at(0), setup.kernel_source);
    program.build();
  }
}

}  // namespace gpulab::host
