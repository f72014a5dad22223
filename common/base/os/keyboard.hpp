#pragma once

#include <chrono>
#include <optional>

namespace gpulab::os {

/// Single keys from standard input. While it lives, a terminal needs no Enter and echoes nothing.
class Keyboard {
 public:
  Keyboard();
  Keyboard(const Keyboard&) = delete;
  Keyboard& operator=(const Keyboard&) = delete;
  ~Keyboard();

  /// Waits this long at most. It leaves out what arrow keys and the like send.
  std::optional<char> next_key(std::chrono::milliseconds patience);

 private:
  bool at_terminal_;
  bool input_has_ended_ = false;
};

}  // namespace gpulab::os
