#pragma once

#include <string>
#include <vector>

#include "run/settings.hpp"

// Finding a device that works. Every error says how to fix what it found.

namespace gpulab {

/// Throws if there is none.
std::vector<DeviceInfo> usable_devices();

/// `wish` is a number from `gpulab devices`, "cpu", "gpu" or a part of a name. With no wish, a GPU
/// on any platform comes before a CPU.
DeviceInfo choose_device(const std::vector<DeviceInfo>& devices, const std::string& wish);

/// Throws if the device lacks something that would later look like a student's fault.
void require_working_driver(const DeviceInfo& device);

/// All three in turn. GPULAB_DEVICE stands in for an empty wish.
DeviceInfo open_device(const std::string& wish);

/// Whether the wish, or GPULAB_DEVICE in its place, is for no device at all.
bool declines_device(const std::string& wish);

/// For work that the simulator can do alone. The settings have no device if it is declined, or if
/// there is no wish and no working driver. A wish that cannot be met still throws.
CheckSettings settings_for_device(const std::string& wish);

}  // namespace gpulab
