#include "base/os/confinement.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <cmath>
#include <csignal>
#include <set>
#include <stdexcept>
#include <thread>

#include "base/os/group_usage.hpp"

namespace gpulab::os {
namespace {

std::atomic<const Confinement*> current_confinement = nullptr;

/// A worker has its limits to itself, as it has unconfined, and its children have as much again.
constexpr unsigned group_allowance = 2;
constexpr std::size_t most_processes = 32;
constexpr FolderLimits scratch_limits{.bytes = std::size_t{1} << 30U, .entries = 10000};
constexpr std::chrono::milliseconds time_between_looks{50};

/// PoCL starts a thread for each core of the machine.
std::size_t most_threads() { return 1024 + 2 * std::size_t{std::thread::hardware_concurrency()}; }

pid_t start_janitor(std::string wrapper, std::string folder, int input) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  // Out of reach of Ctrl-C, and of a signal to the starter's whole group.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  std::string job = "--janitor";
  const std::array<char*, 4> arguments{wrapper.data(), job.data(), folder.data(), nullptr};
  pid_t id = 0;
  const int error =
      posix_spawn(&id, wrapper.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(), "cannot start " + wrapper);
  }
  return id;
}

}  // namespace

Confinement::Confinement(ConfinementRules rules) : rules_(std::move(rules)) {
  if (current() != nullptr) {
    throw std::logic_error("the workers are confined already");
  }
  if (!rules_.user.empty()) {
    std::filesystem::permissions(root_.path(), std::filesystem::perms::others_exec,
                                 std::filesystem::perm_options::add);
  }
  std::array<int, 2> ends{-1, -1};
  socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data());
  to_janitor_.emplace(ends[0], "cannot make a socket pair");
  const Descriptor far_end(ends[1], "cannot make a socket pair");
  janitor_ = start_janitor(rules_.wrapper, root_.path(), far_end.number());
  current_confinement = this;
}

Confinement::~Confinement() {
  current_confinement = nullptr;
  to_janitor_.reset();
  while (waitpid(janitor_, nullptr, 0) < 0 && errno == EINTR) {
  }
}

const Confinement* Confinement::current() { return current_confinement; }

void Confinement::report_group(pid_t group) const {
  send(to_janitor_->number(), &group, sizeof group, MSG_NOSIGNAL);
}

void serve_as_janitor(const Path& scratch_root) {
  // Slurm and systemd send these to every process of a job at once.
  for (const int signal : {SIGHUP, SIGINT, SIGTERM}) {
    std::signal(signal, SIG_IGN);
  }
  std::set<pid_t> groups;
  for (pid_t group = 0; read(STDIN_FILENO, &group, sizeof group) == sizeof group;) {
    if (group > 1) {
      groups.insert(group);
    } else {
      groups.erase(-group);
    }
  }
  for (const pid_t group : groups) {
    kill(-group, SIGKILL);
  }
  remove_scratch(scratch_root);
}

Cell::Cell(const Confinement& confinement, const ProcessRequest& request)
    : confinement_(confinement), request_(request) {}

Cell::~Cell() {
  if (group_ != 0) {
    confinement_.report_group(-group_);
  }
}

std::vector<std::string> Cell::command() const {
  const ConfinementRules& rules = confinement_.rules();
  // This rlimit only matters if nobody is left to watch.
  const long last_second = std::lround(request_.limits.cpu_seconds * group_allowance) + 10;
  std::vector<std::string> words{rules.wrapper, "--seconds", std::to_string(last_second),
                                 "--folder", scratch_.path()};
  const auto add = [&](const char* option, const std::vector<Path>& paths) {
    for (const Path& path : paths) {
      words.insert(words.end(), {option, std::filesystem::absolute(path)});
    }
  };
  if (!rules.user.empty()) {
    words.insert(words.end(), {"--user", rules.user});
    add("--give", request_.writable);
    // A file in another scratch folder is reached through that folder.
    for (const Path& path : request_.readable) {
      if (path.parent_path().parent_path() == confinement_.scratch_root()) {
        add("--give", {path.parent_path()});
      }
    }
  }
  add("--read", rules.readable);
  add("--read", request_.readable);
  add("--read", {request_.command.front()});
  add("--write", rules.writable);
  add("--write", request_.writable);
  words.emplace_back("--");
  words.insert(words.end(), request_.command.begin(), request_.command.end());
  return words;
}

std::map<std::string, std::string> Cell::environment() const {
  std::map<std::string, std::string> variables = request_.environment;
  for (const char* name :
       {"HOME", "TMPDIR", "XDG_CACHE_HOME", "POCL_CACHE_DIR", "CUDA_CACHE_PATH"}) {
    variables.emplace(name, scratch_.path());
  }
  return variables;
}

void Cell::watch(pid_t group) {
  group_ = group;
  confinement_.report_group(group);
  next_look_ = std::chrono::steady_clock::now() + time_between_looks;
}

std::optional<Ending> Cell::limit_reached() {
  if (std::chrono::steady_clock::now() < next_look_) {
    return std::nullopt;
  }
  const GroupUsage usage = usage_of_group(group_);
  if (usage.processes > most_processes || usage.threads > most_threads()) {
    return Ending::sandbox_limit;
  }
  if (usage.resident_bytes / group_allowance > request_.limits.resident_bytes) {
    return Ending::memory_limit;
  }
  if (usage.cpu_seconds / group_allowance > request_.limits.cpu_seconds) {
    return Ending::cpu_limit;
  }
  std::vector<Path> folders = request_.writable;
  folders.push_back(scratch_.path());
  for (const Path& folder : folders) {
    if (holds_more_than(folder, scratch_limits)) {
      return Ending::sandbox_limit;
    }
  }
  next_look_ = std::chrono::steady_clock::now() + time_between_looks;
  return std::nullopt;
}

}  // namespace gpulab::os
