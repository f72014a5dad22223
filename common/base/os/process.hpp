#pragma once

#include <atomic>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/os/files.hpp"

namespace gpulab::os {

struct ProcessLimits {
  /// Summed over all threads, so that neither load nor the number of cores moves it.
  double cpu_seconds = 30;
  double wall_seconds = 600;
  std::size_t resident_bytes = std::size_t{3} << 30U;
  std::size_t printed_bytes = std::size_t{256} << 20U;
  std::size_t reply_bytes = std::size_t{2} << 30U;
  /// How much of standard output and of standard error is kept.
  std::size_t kept_bytes = std::size_t{16} << 10U;
  /// Time in which no thread wants a processor or a disk, so load does not move it. 0 is no limit.
  double sleep_seconds = 0;
};

struct ProcessRequest {
  /// The program, looked up in PATH unless it has a slash, and its arguments.
  std::vector<std::string> command;
  /// Changes to this process's environment. An empty value removes the variable.
  std::map<std::string, std::string> environment{};
  std::string_view input{};
  ProcessLimits limits{};
  const std::atomic<bool>* cancelled = nullptr;
  /// Under an `os::Confinement`: what this run may use beyond what every run may.
  std::vector<Path> readable{};
  std::vector<Path> writable{};
  /// Writes what follows `input`, for an input that is too large to put together first.
  std::function<void(const TextSink&)> write_input{};
};

enum class Ending : std::uint8_t {
  exited,
  crashed,
  /// By a signal that no fault of its own sends, such as that of the out-of-memory killer.
  killed,
  cancelled,
  cpu_limit,
  wall_limit,
  sleep_limit,
  memory_limit,
  print_limit,
  /// Too many processes or threads, or too much in its scratch folder.
  sandbox_limit,
};

struct ProcessResult {
  Ending ending = Ending::exited;
  /// The exit status, or the signal.
  int code = 0;
  std::string output;
  std::string errors;
  std::string replies;
};

/// Runs a program to its end or to a limit. Nothing of its process group is left afterwards.
/// While an `os::Confinement` lives, the program is confined.
ProcessResult run_process(const ProcessRequest& request);

/// While this is set, every `run_process` of this program ends at once, as cancelled.
std::atomic<bool>& all_processes_cancelled();

/// Starts a program and returns its id, for `Companion`.
int start_process(const std::vector<std::string>& command,
                  const std::map<std::string, std::string>& environment, int socket);

/// Turns this process into another program.
[[noreturn]] void become(const std::vector<std::string>& command);

std::string signal_name(int signal);

}  // namespace gpulab::os
