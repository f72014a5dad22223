#pragma once

#include <chrono>
#include <mutex>
#include <string>

namespace gpulab {

/// ", about 3 minutes left", or nothing while it is too early to tell.
std::string time_left_text(std::chrono::duration<double> spent, std::size_t done,
                           std::size_t total);

/// Tells on standard error how long work is going: on one line at a terminal, and elsewhere with
/// a new line now and then. Several threads may use it.
class ProgressLine {
 public:
  ProgressLine(std::string doing, std::size_t total);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { erase(); }

  /// Counts one task as done, and prints `output` to standard output above the line.
  void advance(const std::string& output = {});
  /// Prints `output` in the same way while a task goes on, and says what it is doing now.
  void interject(const std::string& output, std::string doing);

 private:
  using Clock = std::chrono::steady_clock;

  void print_above(const std::string& output);
  void draw();
  void erase() const;

  std::string doing_;
  std::size_t total_;
  std::size_t done_ = 0;
  bool live_;
  std::size_t drawn_width_ = 0;
  Clock::time_point started_ = Clock::now();
  Clock::time_point last_logged_ = Clock::now();
  std::mutex mutex_;
};

}  // namespace gpulab
