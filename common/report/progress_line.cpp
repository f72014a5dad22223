#include "report/progress_line.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/os/system.hpp"
#include "base/text/text.hpp"

namespace gpulab {

std::string time_left_text(std::chrono::duration<double> spent, std::size_t done,
                           std::size_t total) {
  if (spent < std::chrono::seconds(5) || done == 0 || done >= total) {
    return {};
  }
  const double seconds =
      spent.count() * static_cast<double>(total - done) / static_cast<double>(done);
  const bool brief = seconds < 90;
  const auto count = static_cast<std::uint64_t>(std::ceil(brief ? seconds : seconds / 60));
  return fmt::format(", about {} left", count_of(count, brief ? "second" : "minute"));
}

ProgressLine::ProgressLine(std::string doing, std::size_t total)
    : doing_(std::move(doing)), total_(total), live_(os::is_terminal(stderr)) {
  draw();
}

void ProgressLine::advance(const std::string& output) {
  const std::lock_guard lock(mutex_);
  ++done_;
  print_above(output);
}

void ProgressLine::interject(const std::string& output, std::string doing) {
  const std::lock_guard lock(mutex_);
  doing_ = std::move(doing);
  print_above(output);
}

void ProgressLine::print_above(const std::string& output) {
  erase();
  std::fputs(output.c_str(), stdout);
  std::fflush(stdout);
  draw();
}

void ProgressLine::draw() {
  const std::string text =
      total_ == 1 ? doing_
                  : fmt::format("{}: {} of {}{}", doing_, done_, total_,
                                time_left_text(Clock::now() - started_, done_, total_));
  if (live_) {
    fmt::print(stderr, "{} ...", text);
    drawn_width_ = text.size() + 4;
  } else if (Clock::now() - last_logged_ > std::chrono::seconds(10) && done_ < total_) {
    fmt::print(stderr, "{}\n", text);
    last_logged_ = Clock::now();
  }
}

void ProgressLine::erase() const {
  if (live_) {
    // Spaces rather than an escape code, which not every terminal knows.
    std::fputs(("\r" + std::string(drawn_width_, ' ') + "\r").c_str(), stderr);
  }
}

}  // namespace gpulab
