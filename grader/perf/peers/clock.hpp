#pragma once

#include <functional>

namespace gpulab::peers {

/// The median wall time of `run` after one call to warm up: of 31 calls, or of as few as 3 if they
/// take over half a second together. `prepare` comes before each call, and is not timed.
double median_milliseconds(
    const std::function<void()>& run, const std::function<void()>& prepare = [] {});

}  // namespace gpulab::peers
