#include "base/os/keyboard.hpp"

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace gpulab::os {
namespace {

// A signal's handler needs it.
termios usual_mode;

/// A job in the background would be stopped if it touched the terminal.
bool is_in_foreground() { return tcgetpgrp(STDIN_FILENO) == getpgrp(); }

void restore_terminal() {
  if (is_in_foreground()) {
    tcsetattr(STDIN_FILENO, TCSANOW, &usual_mode);
  }
}

void restore_and_end(int signal) {
  restore_terminal();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

}  // namespace

Keyboard::Keyboard() : at_terminal_(tcgetattr(STDIN_FILENO, &usual_mode) == 0) {
  for (const int signal : {SIGINT, SIGTERM, SIGQUIT}) {
    if (at_terminal_) {
      std::signal(signal, restore_and_end);
    }
  }
}

Keyboard::~Keyboard() {
  if (at_terminal_) {
    restore_terminal();
  }
}

std::optional<char> Keyboard::next_key(std::chrono::milliseconds patience) {
  if (input_has_ended_ || (at_terminal_ && !is_in_foreground())) {
    std::this_thread::sleep_for(patience);
    return std::nullopt;
  }
  if (at_terminal_) {
    // Each time, since a shell puts its own mode back after Ctrl-Z.
    termios mode = usual_mode;
    mode.c_lflag &= ~tcflag_t{ICANON | ECHO};
    mode.c_cc[VMIN] = 1;
    mode.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &mode);
  }
  pollfd input{STDIN_FILENO, POLLIN, 0};
  if (poll(&input, 1, static_cast<int>(patience.count())) <= 0) {
    return std::nullopt;
  }
  char key = 0;
  input_has_ended_ = read(STDIN_FILENO, &key, 1) <= 0;
  if (key == '\033' && at_terminal_) {
    tcflush(STDIN_FILENO, TCIFLUSH);
  }
  return input_has_ended_ ? std::nullopt : std::optional(key);
}

}  // namespace gpulab::os
