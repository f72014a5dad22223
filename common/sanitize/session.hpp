#pragma once

#include <functional>

#include "sanitize/observed.hpp"

namespace gpulab::sanitize {

/// Hears, many times a second, what is observed so far and how far a long launch has come.
using Watcher = std::function<void(const Observed&, const std::optional<Advance>&)>;

/// Runs the command to its end with the sanitizer in each of its processes, and gives each of
/// those a simulator. The sockets of `settings` are filled in here. Throws if it cannot start.
Observed observe_program(const std::vector<std::string>& command, Settings settings, const Gpu& gpu,
                         const Watcher& watcher);

}  // namespace gpulab::sanitize
