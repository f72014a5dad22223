#include "report/progress_line.hpp"

#include <fmt/core.h>

#include "os/system.hpp"

namespace gpulab {

ProgressLine::ProgressLine(std::string doing, std::size_t total)
    : doing_(std::move(doing)), total_(total), live_(os::is_terminal(stderr)) {
  draw();
}

void ProgressLine::advance(const std::string& output) {
  const std::lock_guard lock(mutex_);
  ++done_;
  erase();
  std::fputs(output.c_str(), stdout);
  std::fflush(stdout);
  draw();
}

void ProgressLine::draw() {
  const std::string text =
      total_ == 1 ? doing_ : fmt::format("{}: {} of {}", doing_, done_, total_);
  if (live_) {
    fmt::print(stderr, "{} ...", text);
  } else if (Clock::now() - last_logged_ > std::chrono::seconds(10) && done_ < total_) {
    fmt::print(stderr, "{}\n", text);
    last_logged_ = Clock::now();
  }
}

void ProgressLine::erase() const {
  if (live_) {
    // Spaces rather than an escape code, which not every terminal knows.
    std::fputs(("\r" + std::string(doing_.size() + 24, ' ') + "\r").c_str(), stderr);
  }
}

}  // namespace gpulab
