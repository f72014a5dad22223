#include "tests/support/waiting.hpp"

#include <csignal>
#include <fstream>
#include <thread>

namespace gpulab::test {

bool comes_true(const std::function<bool()>& condition) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point deadline = Clock::now() + std::chrono::minutes(1);
  while (!condition() && Clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return condition();
}

bool comes_to_an_end(const std::string& id) {
  // It throws for what is no id, which would otherwise pass for a process that is gone.
  const int number = std::stoi(id);
  const bool ended = comes_true([&] {
    std::string status;
    std::getline(std::ifstream("/proc/" + std::to_string(number) + "/stat"), status);
    return status.empty() || status.find(") Z ") != std::string::npos;
  });
  if (!ended) {
    kill(number, SIGKILL);
  }
  return ended;
}

}  // namespace gpulab::test
