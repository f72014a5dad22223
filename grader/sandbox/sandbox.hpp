#pragma once

#include <memory>

#include "base/os/confinement.hpp"
#include "course/course.hpp"
#include "run/settings.hpp"

namespace gpulab {

/// Confines every worker for as long as the result lives. `secrets` are the class's files and
/// folders. It runs no kernel, and throws with the reason if confinement is not to be had here, or
/// hides the settings' device. `user` is as in `ConfinementRules`.
std::shared_ptr<const os::Confinement> open_sandbox(const Course& course,
                                                    const CheckSettings& settings,
                                                    const std::vector<os::Path>& secrets,
                                                    const std::string& user = {});

}  // namespace gpulab
