#pragma once

#include <atomic>
#include <vector>

#include "base/os/process.hpp"
#include "judge/evidence.hpp"
#include "protocol/wire.hpp"

// The program's side of the workers.

namespace gpulab {

/// Far above what any sound kernel needs: no point is meant to rest on these.
struct WorkerLimits {
  os::ProcessLimits simulator{.cpu_seconds = 120,
                              .resident_bytes = std::size_t{1} << 30U,
                              .printed_bytes = std::size_t{4} << 20U};
  os::ProcessLimits device{.cpu_seconds = 40};
};

/// Where the workers lie, in a build folder and in an installation alike.
os::Path beside_program(const char* name);

/// Throws with the driver's reason if there is no OpenCL platform.
std::vector<DeviceInfo> list_devices();

/// Outcomes are by index into the job's runs.
Observation run_on_simulator(const Job& job, const os::ProcessLimits& limits,
                             const LentPlans& plans = {});
Observation run_on_device(const Job& job, const os::ProcessLimits& limits,
                          const std::atomic<bool>* cancelled = nullptr,
                          const LentPlans& plans = {});

/// Runs a kernel that is known to be right. Returns what went wrong, or nothing.
std::string try_device(std::size_t device, const std::atomic<bool>* cancelled = nullptr);
std::string try_simulator();

}  // namespace gpulab
