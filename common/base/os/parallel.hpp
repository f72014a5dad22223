#pragma once

#include <cstddef>
#include <functional>

namespace gpulab::os {

/// Calls `task` for 0 to count - 1, starting them in order on up to `jobs` threads.
/// Once a task throws no further one starts, and one of the exceptions is thrown again.
void for_each_index(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& task);

}  // namespace gpulab::os
