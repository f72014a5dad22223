#include "base/os/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstring>
#include <ctime>
#include <fstream>
#include <optional>

#include "base/os/child.hpp"
#include "base/os/confinement.hpp"
#include "base/os/descriptor.hpp"
#include "base/os/group_usage.hpp"
#include "base/os/system.hpp"

namespace gpulab::os {
namespace {

using Clock = std::chrono::steady_clock;

std::array<int, 2> open_pipe() {
  std::array<int, 2> ends{-1, -1};
  return pipe2(ends.data(), O_CLOEXEC) == 0 ? ends : std::array{-1, -1};
}

/// Collects what a child writes to one descriptor, up to a size.
class Capture {
 public:
  explicit Capture(std::size_t most_kept) : Capture(open_pipe(), most_kept) {}

  [[nodiscard]] int child_end() const { return child_end_.number(); }
  [[nodiscard]] int parent_end() const { return parent_end_.number(); }
  [[nodiscard]] std::size_t total() const { return total_; }
  void close_child_end() { child_end_.close(); }
  std::string take() { return std::move(kept_); }

  void read_some() {
    std::array<char, 65536> chunk;
    const ssize_t got = read(parent_end(), chunk.data(), chunk.size());
    if (got > 0) {
      const auto size = static_cast<std::size_t>(got);
      // Growing by steps would copy megabytes of outputs again and again. Unused room costs
      // nothing.
      if (total_ >= chunk.size() && kept_.capacity() < std::min(most_kept_, ample_bytes)) {
        kept_.reserve(std::min(most_kept_, ample_bytes));
      }
      kept_.append(chunk.data(), std::min(size, most_kept_ - kept_.size()));
      total_ += size;
    } else if (got == 0 || errno != EINTR) {
      parent_end_.close();
    }
  }

 private:
  static constexpr std::size_t ample_bytes = std::size_t{64} << 20U;

  Capture(std::array<int, 2> ends, std::size_t most_kept)
      : parent_end_(ends[0], "cannot make a pipe"),
        child_end_(ends[1], "cannot make a pipe"),
        most_kept_(most_kept) {}

  Descriptor parent_end_;
  Descriptor child_end_;
  std::size_t most_kept_;
  std::size_t total_ = 0;
  std::string kept_;
};

/// Standard output, standard error and replies: descriptors 1, 2 and 3.
using Captures = std::array<Capture, 3>;
static_assert(reply_descriptor == 3);

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (const std::string& string : strings) {
    pointers.push_back(const_cast<char*>(string.c_str()));
  }
  pointers.push_back(nullptr);
  return pointers;
}

std::vector<std::string> environment_with(std::map<std::string, std::string> changes,
                                          const std::vector<std::string>& inherited) {
  changes[parent_variable] = std::to_string(getpid());
  std::vector<std::string> entries;
  for (const std::string& entry : inherited) {
    if (!changes.contains(entry.substr(0, entry.find('=')))) {
      entries.push_back(entry);
    }
  }
  for (const auto& [name, value] : changes) {
    if (!value.empty()) {
      entries.push_back(std::string(name).append("=").append(value));
    }
  }
  return entries;
}

/// A running program and its process group.
class Child {
 public:
  Child(const std::vector<std::string>& command, const std::vector<std::string>& environment,
        int input, const Captures& captures) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    int target = STDOUT_FILENO;
    for (const Capture& capture : captures) {
      posix_spawn_file_actions_adddup2(&actions, capture.child_end(), target++);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

    const int error = posix_spawnp(&id_, command.front().c_str(), &actions, &attributes,
                                   pointers_to(command).data(), pointers_to(environment).data());
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    if (error != 0) {
      errno = error;
      throw_errno("cannot start " + command.front());
    }
  }
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { finish(); }

  [[nodiscard]] pid_t id() const { return id_; }

  /// Does not reap, so that the id cannot pass to another process before `finish` kills the group.
  [[nodiscard]] bool has_ended() const {
    siginfo_t info{};
    return waitid(P_PID, static_cast<id_t>(id_), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           info.si_pid != 0;
  }

  int finish() {
    if (id_ > 0) {
      kill(-id_, SIGKILL);
      while (waitpid(id_, &status_, 0) < 0 && errno == EINTR) {
      }
      id_ = 0;
    }
    return status_;
  }

  [[nodiscard]] double cpu_seconds() const {
    clockid_t clock{};
    timespec time{};
    if (clock_getcpuclockid(id_, &clock) != 0 || clock_gettime(clock, &time) != 0) {
      return 0;
    }
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
  }

  // Watched rather than set with RLIMIT_AS, since GPU drivers map far more than they use.
  [[nodiscard]] std::size_t resident_bytes() const {
    std::size_t mapped_pages = 0;
    std::size_t resident_pages = 0;
    std::ifstream("/proc/" + std::to_string(id_) + "/statm") >> mapped_pages >> resident_pages;
    return resident_pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  }

 private:
  pid_t id_ = 0;
  int status_ = 0;
};

/// Returns whether there was anything to read.
bool read_available(Captures& captures) {
  std::array<pollfd, 3> watched{};
  bool any_open = false;
  for (std::size_t index = 0; index < captures.size(); ++index) {
    watched[index] = {captures[index].parent_end(), POLLIN, 0};
    any_open = any_open || captures[index].parent_end() >= 0;
  }
  const int patience_ms = any_open ? 20 : 1;
  if (poll(watched.data(), watched.size(), patience_ms) <= 0) {
    return false;
  }
  for (std::size_t index = 0; index < captures.size(); ++index) {
    if (watched[index].revents != 0) {
      captures[index].read_some();
    }
  }
  return true;
}

std::optional<Ending> limit_reached(const ProcessRequest& request, const Child& child,
                                    const Captures& captures, Clock::time_point start) {
  const ProcessLimits& limits = request.limits;
  if (all_processes_cancelled() || (request.cancelled != nullptr && *request.cancelled)) {
    return Ending::cancelled;
  }
  if (captures[0].total() + captures[1].total() > limits.printed_bytes) {
    return Ending::print_limit;
  }
  if (captures[2].total() > limits.reply_bytes || child.resident_bytes() > limits.resident_bytes) {
    return Ending::memory_limit;
  }
  if (child.cpu_seconds() > limits.cpu_seconds) {
    return Ending::cpu_limit;
  }
  if (std::chrono::duration<double>(Clock::now() - start).count() > limits.wall_seconds) {
    return Ending::wall_limit;
  }
  return std::nullopt;
}

/// Counts the looks that find a child asleep, so a pause of this process adds nothing.
class SleepMeter {
 public:
  double seconds_of(const Child& child) {
    if (Clock::now() - last_look_ >= between_looks) {
      last_look_ = Clock::now();
      seconds_ += group_is_asleep(child.id()) ? between_looks.count() : 0;
    }
    return seconds_;
  }

 private:
  static constexpr std::chrono::duration<double> between_looks{0.1};
  Clock::time_point last_look_ = Clock::now();
  double seconds_ = 0;
};

Ending ending_by(int signal) {
  if (signal == SIGPROF) {
    return Ending::cpu_limit;
  }
  constexpr std::array faults{SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
  return std::find(faults.begin(), faults.end(), signal) != faults.end() ? Ending::crashed
                                                                         : Ending::killed;
}

}  // namespace

ProcessResult run_process(const ProcessRequest& request) {
  const Descriptor input(memfd_create("gpulab-input", MFD_CLOEXEC), "cannot hold a worker's input");
  write_all(input.number(), request.input);
  if (request.write_input) {
    request.write_input([&](std::string_view part) { write_all(input.number(), part); });
  }
  lseek(input.number(), 0, SEEK_SET);

  const ProcessLimits& limits = request.limits;
  Captures captures{Capture(limits.kept_bytes), Capture(limits.kept_bytes),
                    Capture(limits.reply_bytes)};
  std::optional<Cell> cell;
  const Confinement* confinement = Confinement::current();
  if (confinement != nullptr) {
    cell.emplace(*confinement, request);
  }
  Child child(cell ? cell->command() : request.command,
              cell ? environment_with(cell->environment(), confinement->rules().environment)
                   : environment_with(request.environment, own_environment()),
              input.number(), captures);
  if (cell) {
    cell->watch(child.id());
  }
  for (Capture& capture : captures) {
    capture.close_child_end();
  }

  const Clock::time_point start = Clock::now();
  std::optional<Ending> stopped;
  SleepMeter sleep;
  while (!stopped) {
    const bool had_ended = child.has_ended();
    if (!read_available(captures) && had_ended) {
      break;
    }
    stopped = limit_reached(request, child, captures, start);
    if (limits.sleep_seconds > 0 && sleep.seconds_of(child) > limits.sleep_seconds) {
      stopped = Ending::sleep_limit;
    }
    if (!stopped && cell) {
      stopped = cell->limit_reached();
    }
  }

  const int status = child.finish();
  const bool exited = WIFEXITED(status);
  const int code = exited ? WEXITSTATUS(status) : WTERMSIG(status);
  return {stopped.value_or(exited ? Ending::exited : ending_by(code)), code, captures[0].take(),
          captures[1].take(), captures[2].take()};
}

std::atomic<bool>& all_processes_cancelled() {
  static std::atomic<bool> cancelled = false;
  return cancelled;
}

int start_process(const std::vector<std::string>& command,
                  const std::map<std::string, std::string>& environment, int socket) {
  const std::vector<std::string> variables = environment_with(environment, own_environment());
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  if (socket >= 0) {
    posix_spawn_file_actions_adddup2(&actions, socket, reply_descriptor);
  }
  pid_t id = 0;
  const int error = posix_spawnp(&id, command.front().c_str(), &actions, nullptr,
                                 pointers_to(command).data(), pointers_to(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    errno = error;
    throw_errno("cannot start " + command.front());
  }
  return id;
}

void become(const std::vector<std::string>& command) {
  execvp(command.front().c_str(), pointers_to(command).data());
  throw_errno("cannot start " + command.front());
}

std::string signal_name(int signal) { return strsignal(signal); }

}  // namespace gpulab::os
