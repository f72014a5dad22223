#pragma once

#include <functional>

#include "check/timing/probes.hpp"
#include "check/timing/timing.hpp"
#include "estimate/gpu.hpp"

namespace gpulab::bench {

/// Gives a probe's time in nanoseconds.
using ProbeTimer = std::function<double(const Probe&)>;

/// It throws if the device fails at a probe. The track must outlive it.
ProbeTimer timer_on(const Course& course, const Track& track);

/// Works a GPU's numbers out from the times of its probes. It has no solutions yet.
Gpu calibrate(const DeviceInfo& device, const ProbeTimer& time);

/// For `Gpu::solutions`: the kit's exercises whose solution is in this tree.
std::map<std::string, double> estimate_solutions(const Course& course, const Gpu& gpu);

}  // namespace gpulab::bench
