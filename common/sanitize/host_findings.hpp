#pragma once

#include "sanitize/places.hpp"

namespace gpulab::sanitize {

/// Misuse, missing events, leaks, and what was not checked. Their lines are those of `lines`.
std::vector<Counted<Finding>> host_findings(const Observed& observed, const HostLines& lines);

}  // namespace gpulab::sanitize
