#pragma once

#include <atomic>
#include <vector>

#include "course/scheme.hpp"
#include "run/worker.hpp"

// The program's side of the two workers that run kernels.

namespace gpulab {

/// Throws with the driver's reason if there is no OpenCL platform.
std::vector<DeviceInfo> list_devices();

/// Outcomes are by index into the job's runs.
Observation run_on_simulator(const Job& job, const os::ProcessLimits& limits);
Observation run_on_device(const Job& job, const os::ProcessLimits& limits,
                          const std::atomic<bool>* cancelled = nullptr);

/// The text that a device must compile to run the same code as the simulator. Throws if the
/// simulator cannot tell.
std::string settled_program(const std::string& program, const os::ProcessLimits& limits);
std::string settled_program(const std::string& program, const Build& simulators_build);

/// Runs a kernel that is known to be right. Returns what went wrong, or nothing.
std::string try_device(std::size_t device, const std::atomic<bool>* cancelled = nullptr);
std::string try_simulator();

}  // namespace gpulab
