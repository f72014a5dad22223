#include "base/os/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

namespace gpulab::os {

void for_each_index(std::size_t count, unsigned jobs,
                    const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  const auto take_tasks = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) {
        task(index);
      }
    } catch (...) {
      next = count;
      throw;
    }
  };
  std::vector<std::future<void>> threads(std::min<std::size_t>(std::max(jobs, 1U), count));
  for (std::future<void>& thread : threads) {
    thread = std::async(std::launch::async, take_tasks);
  }
  for (std::future<void>& thread : threads) {
    thread.get();
  }
}

}  // namespace gpulab::os
