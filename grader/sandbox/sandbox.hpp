#pragma once

#include <memory>

#include "course/course.hpp"
#include "os/confinement.hpp"
#include "protocol/messages.hpp"

namespace gpulab {

/// Confines every worker for as long as the result lives. `secrets` are the class's files and
/// folders. It runs no kernel, and throws with the reason if confinement is not to be had here, or
/// hides the device.
std::shared_ptr<const os::Confinement> open_sandbox(const Course& course, const DeviceInfo& device,
                                                    const std::vector<os::Path>& secrets);

}  // namespace gpulab
