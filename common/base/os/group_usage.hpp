#pragma once

#include <sys/types.h>

#include <cstddef>

namespace gpulab::os {

struct GroupUsage {
  std::size_t processes = 0;
  std::size_t threads = 0;
  std::size_t resident_bytes = 0;
  /// With that of the children that they have waited for.
  double cpu_seconds = 0;
};

/// What the members of a process group use now. An rlimit would count each apart, and the one on
/// processes does not hold for root.
GroupUsage usage_of_group(pid_t group);

/// Whether every thread of the group waits, and for neither a processor nor a disk.
bool group_is_asleep(pid_t group);

}  // namespace gpulab::os
