#pragma once

#include "base/os/files.hpp"

namespace gpulab {

/// What kit_files.inc takes for sources, at any depth in a tree's folder, by paths from its root.
std::vector<os::Path> kit_sources(const os::Path& root, const os::Path& folder);

}  // namespace gpulab
