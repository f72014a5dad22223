#include "clock.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

namespace gpulab::peers {

double median_milliseconds(const std::function<void()>& run, const std::function<void()>& prepare) {
  using Clock = std::chrono::steady_clock;
  prepare();
  run();
  std::vector<double> times;
  double spent = 0;
  while (times.size() < 3 || (times.size() < 31 && spent < 500)) {
    prepare();
    const auto start = Clock::now();
    run();
    times.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    spent += times.back();
  }
  std::ranges::sort(times);
  return times[times.size() / 2];
}

}  // namespace gpulab::peers
