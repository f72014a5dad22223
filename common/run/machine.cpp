#include "run/machine.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "base/os/files.hpp"
#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "run/workers.hpp"

namespace gpulab {
namespace {

constexpr std::size_t largest_group_in_course = 256;

os::Path pocl_cache_folder() {
  for (const auto& [variable, below] : {std::pair{"POCL_CACHE_DIR", ""},
                                        {"XDG_CACHE_HOME", "/pocl/kcache"},
                                        {"HOME", "/.cache/pocl/kcache"}}) {
    if (const std::string folder = os::environment_variable(variable); !folder.empty()) {
      return folder + below;
    }
  }
  return "/tmp/pocl/kcache";
}

void require_writable_cache() {
  try {
    os::require_writable_folder(pocl_cache_folder());
  } catch (const std::exception& error) {
    throw std::runtime_error(
        fmt::format("PoCL's kernel cache is unusable: {}\nGive it another folder: export "
                    "POCL_CACHE_DIR=\"$(mktemp -d)\"",
                    error.what()));
  }
}

bool answers_to(const DeviceInfo& device, const std::string& wish) {
  if (wish == "cpu" || wish == "gpu") {
    return device.type == (wish == "cpu" ? DeviceInfo::Type::cpu : DeviceInfo::Type::gpu);
  }
  if (is_digits(wish)) {
    return wish == std::to_string(device.index);
  }
  return contains(lower_case(device.name + " " + device.platform), wish) ||
         (wish == "pocl" && contains(device.platform, "Portable"));
}

std::string wish_or_default(const std::string& wish) {
  return wish.empty() ? os::environment_variable("GPULAB_DEVICE") : wish;
}

CheckSettings settings_lacking_device(std::string reason) {
  CheckSettings settings;
  settings.device.name = no_device;
  settings.lack_of_device = std::move(reason);
  return settings;
}

}  // namespace

CheckSettings CheckSettings::under(const Scheme& scheme) const {
  if (scheme.seed && seed != default_seed && seed != *scheme.seed) {
    throw std::runtime_error("--seed and the course file each give a seed: leave one out");
  }
  CheckSettings settings = *this;
  settings.seed = scheme.seed.value_or(seed);
  settings.limits = scheme.limits;
  settings.require_parallel = scheme.require_parallel;
  return settings;
}

std::vector<DeviceInfo> usable_devices() {
  constexpr const char* cure =
      "Install PoCL, which runs kernels on the CPU: sudo apt-get install pocl-opencl-icd";
  std::vector<DeviceInfo> devices;
  try {
    devices = list_devices();
  } catch (const std::runtime_error& error) {
    const bool redirected = !os::environment_variable("OCL_ICD_VENDORS").empty();
    throw std::runtime_error(fmt::format(
        "{}\n{}{}", error.what(), cure,
        redirected ? "\nOCL_ICD_VENDORS is set, and may hide a driver: unset OCL_ICD_VENDORS"
                   : ""));
  }
  if (devices.empty()) {
    // PoCL answers a bad cache by having no device.
    require_writable_cache();
    throw std::runtime_error(fmt::format("no OpenCL platform has a usable device\n{}", cure));
  }
  return devices;
}

DeviceInfo choose_device(const std::vector<DeviceInfo>& devices, const std::string& wish) {
  for (const std::string& candidate :
       wish.empty() ? std::vector<std::string>{"gpu", "cpu", "0"} : std::vector{lower_case(wish)}) {
    for (const DeviceInfo& device : devices) {
      if (answers_to(device, candidate)) {
        return device;
      }
    }
  }
  std::string message = fmt::format("no device matches \"{}\". This machine has:", wish);
  for (const DeviceInfo& device : devices) {
    message += fmt::format("\n  {}  {}", device.index, device.name);
  }
  throw std::runtime_error(message);
}

void require_working_driver(const DeviceInfo& device) {
  if (device.largest_group < largest_group_in_course) {
    throw std::runtime_error(fmt::format(
        "{} runs groups of up to {} work-items, and the course needs {}\nUse the CPU: --device cpu",
        device.name, device.largest_group, largest_group_in_course));
  }
  if (contains(device.platform, "Portable Computing Language")) {
    require_writable_cache();
    if (os::find_program("ld").empty()) {
      throw std::runtime_error(
          "PoCL needs the linker ld, which is not on the PATH\n"
          "Put /usr/bin on the PATH, or install it: sudo apt-get install binutils");
    }
  }
}

DeviceInfo open_device(const std::string& wish) {
  DeviceInfo device = choose_device(usable_devices(), wish_or_default(wish));
  require_working_driver(device);
  return device;
}

bool declines_device(const std::string& wish) {
  return lower_case(wish_or_default(wish)) == no_device;
}

CheckSettings settings_for_device(const std::string& wish) {
  if (declines_device(wish)) {
    return settings_lacking_device(
        fmt::format("{}none leaves the device out", wish.empty() ? "GPULAB_DEVICE=" : "--device "));
  }
  if (!wish.empty()) {
    return {open_device(wish)};
  }
  std::vector<DeviceInfo> devices;
  try {
    devices = usable_devices();
  } catch (const std::runtime_error& error) {
    return settings_lacking_device(error.what());
  }
  // A name that fits none of them is a slip in the call, and no fault of the machine.
  const DeviceInfo device = choose_device(devices, wish_or_default(wish));
  try {
    require_working_driver(device);
  } catch (const std::runtime_error& error) {
    return settings_lacking_device(error.what());
  }
  return {device};
}

}  // namespace gpulab
