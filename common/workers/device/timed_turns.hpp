#pragma once

#include "workers/device/device_program.hpp"

namespace gpulab::device {

/// Runs the job's plans in turn and sends each outcome, as protocol/timing.hpp describes.
void time_turns(DeviceProgram& program, const Job& job);

/// Throws if the driver cannot divide the device.
cl::Device one_unit_of(cl::Device device);

}  // namespace gpulab::device
