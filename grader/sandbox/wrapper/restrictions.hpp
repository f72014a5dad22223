#pragma once

#include <string>
#include <vector>

// Each holds for this process and all that it starts, cannot be undone, and throws if it fails.

namespace gpulab::sandbox {

void limit_resources(unsigned long cpu_seconds);

/// For root. The user gets these files and folders first, but not what is in them.
void become_user(const std::string& name, const std::vector<std::string>& given);

/// Gives up root's powers, and any way to gain them. The two below need this first.
void drop_privileges();

bool has_landlock();
/// Landlock. A folder stands for all below it, and a path that does not exist is passed over.
void restrict_files(const std::vector<std::string>& readable,
                    const std::vector<std::string>& writable);

/// seccomp.
void restrict_system_calls();

}  // namespace gpulab::sandbox
