#pragma once

#include "workers/simulator/code/kernel.hpp"

namespace gpulab::simulator {

/// Fills in how control gets from one access of a race to the other without meeting a barrier.
/// `earlier` and `later` are their sites, in the order in which they ran.
void trace_ways_between(const Kernel& kernel, uint earlier, uint later, bool same_warp,
                        Fault& race);

}  // namespace gpulab::simulator
