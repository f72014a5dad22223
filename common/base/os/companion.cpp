#include "base/os/companion.hpp"

#include <sys/wait.h>

#include <atomic>
#include <cerrno>
#include <csignal>

#include "base/os/process.hpp"

namespace gpulab::os {
namespace {

std::atomic<pid_t> signal_receiver = 0;

void pass_signal_on(int signal, siginfo_t* details, void* /*context*/) {
  if (signal_receiver == 0) {
    std::signal(signal, SIG_DFL);
    std::raise(signal);
  } else if (details->si_code != SI_KERNEL) {
    // A terminal's signal has reached the companion already.
    kill(signal_receiver, signal);
  }
}

}  // namespace

Companion::Companion(const std::vector<std::string>& command,
                     const std::map<std::string, std::string>& environment, int socket)
    : id_(start_process(command, environment, socket)) {}

Companion::~Companion() {
  if (!end()) {
    pid_t own = id_;
    signal_receiver.compare_exchange_strong(own, 0);
    kill(id_, SIGKILL);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }
}

std::optional<Companion::End> Companion::end() {
  constexpr int after_signal = 128;
  if (int status = 0; !end_ && waitpid(id_, &status, WNOHANG) != 0) {
    pid_t own = id_;
    signal_receiver.compare_exchange_strong(own, 0);
    end_ = WIFSIGNALED(status) ? End{after_signal + WTERMSIG(status), WTERMSIG(status)}
                               : End{WEXITSTATUS(status)};
  }
  return end_;
}

void Companion::receive_signals() const {
  signal_receiver = id_;
  struct sigaction action {};
  action.sa_sigaction = pass_signal_on;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  for (const int signal : {SIGINT, SIGQUIT, SIGTERM}) {
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace gpulab::os
