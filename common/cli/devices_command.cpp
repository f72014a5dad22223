#include <fmt/core.h>

#include "base/os/system.hpp"
#include "cli/student_commands.hpp"
#include "report/style.hpp"
#include "run/machine.hpp"

namespace gpulab {
namespace {

int run_devices(const Course& /*course*/) {
  constexpr std::array type_names{"CPU", "GPU", "accelerator"};
  const Style style(stdout);
  const std::vector<DeviceInfo> devices = usable_devices();
  const std::size_t chosen =
      declines_device("") ? devices.size()
                          : choose_device(devices, os::environment_variable("GPULAB_DEVICE")).index;
  for (const DeviceInfo& device : devices) {
    fmt::print("{}  {}{}\n   {} on {}, {}\n", device.index, style(Tone::strong, device.name),
               device.index == chosen ? style(Tone::good, "  (default)") : "",
               type_names.at(static_cast<std::size_t>(device.type)), device.platform,
               device.language);
    fmt::print("   {} compute units, groups of up to {}, {} KiB local and {} MiB global memory\n",
               device.compute_units, device.largest_group, device.local_bytes >> 10U,
               device.global_bytes >> 20U);
  }
  if (devices.size() > 1) {
    fmt::print("\nChoose another with --device NUMBER, or by setting GPULAB_DEVICE.\n");
  }
  return exit_passed;
}

}  // namespace

Command devices_command() { return {"devices", "List the OpenCL devices", {}, run_devices}; }

}  // namespace gpulab
