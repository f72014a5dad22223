#pragma once

#include <cstddef>
#include <functional>

namespace gpulab::os {

/// Calls `task` for 0 to count - 1, starting them in order on up to `jobs` threads.
/// After an exception no further task starts, and the first one is thrown again.
void for_each_index(std::size_t count, unsigned jobs, const std::function<void(std::size_t)>& task);

}  // namespace gpulab::os
