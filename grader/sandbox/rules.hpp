#pragma once

#include "base/os/confinement.hpp"

namespace gpulab {

/// What drivers and compilers need on this machine, and the headers of the course in `root`.
/// Where a folder that they need holds `root`, the home folder or one of `secrets`, that is cut
/// out. An instructor's `own_folder` is treated as `root` is.
os::ConfinementRules sandbox_rules(const os::Path& root, std::vector<os::Path> secrets,
                                   const os::Path& own_folder = {});

}  // namespace gpulab
