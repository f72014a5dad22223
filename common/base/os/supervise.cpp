#include "base/os/supervise.hpp"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "base/os/child.hpp"

namespace gpulab::os {

void supervise(const std::vector<std::string>& command, const ToolLimits& limits) {
  bind_to_parent();
  // `run_process` made this process the leader of a group, which the tool's children inherit.
  std::signal(SIGTERM, [](int /*signal*/) { kill(-getpid(), SIGKILL); });
  prctl(PR_SET_PDEATHSIG, SIGTERM);

  // Made here, since a sanitized process can allocate nothing under the limit on memory.
  std::vector<char*> words(command.size() + 1);
  std::transform(command.begin(), command.end(), words.begin(),
                 [](const std::string& word) { return const_cast<char*>(word.c_str()); });

  const pid_t tool = fork();
  if (tool == 0) {
    const rlimit time{limits.cpu_seconds, limits.cpu_seconds + 1};
    const rlimit memory{limits.address_bytes, limits.address_bytes};
    const rlimit file{limits.file_bytes, limits.file_bytes};
    setrlimit(RLIMIT_CPU, &time);
    setrlimit(RLIMIT_AS, &memory);
    setrlimit(RLIMIT_FSIZE, &file);
    execvp(words.front(), words.data());
    std::fprintf(stderr, "cannot start %s: %s\n", words.front(), std::strerror(errno));
  }
  int status = 0;
  if (tool <= 0) {
    std::_Exit(tool_not_started);
  }
  while (waitpid(tool, &status, 0) < 0 && errno == EINTR) {
  }
  constexpr int by_signal = 128;
  std::_Exit(WIFEXITED(status) ? WEXITSTATUS(status) : by_signal + WTERMSIG(status));
}

}  // namespace gpulab::os
