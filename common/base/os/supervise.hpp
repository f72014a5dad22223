#pragma once

#include <string>
#include <vector>

namespace gpulab::os {

/// For each process of a tool, such as a compiler, whose children do the work.
struct ToolLimits {
  unsigned cpu_seconds = 30;
  std::size_t address_bytes = std::size_t{2} << 30U;
  std::size_t file_bytes = std::size_t{1} << 30U;
};

/// The status with which `supervise` ends if the tool cannot be started.
constexpr int tool_not_started = 127;

/// In a process that `run_process` started: runs a tool, and ends with its status. If the parent
/// dies first, however it dies, the tool and all its children die too.
[[noreturn]] void supervise(const std::vector<std::string>& command, const ToolLimits& limits);

}  // namespace gpulab::os
