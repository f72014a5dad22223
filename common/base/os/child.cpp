#include "base/os/child.hpp"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "base/os/descriptor.hpp"

namespace gpulab::os {

void bind_to_parent() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  // The parent may have died before the line above.
  const char* parent = std::getenv(parent_variable);
  if (parent == nullptr || std::to_string(getppid()) != parent) {
    std::fputs("This is a worker that gpulab starts. Run gpulab instead.\n", stderr);
    std::_Exit(2);
  }
  const rlimit no_core{0, 0};
  setrlimit(RLIMIT_CORE, &no_core);
  fcntl(reply_descriptor, F_SETFD, FD_CLOEXEC);
}

void limit_cpu_time(int seconds) {
  const itimerval timer{{0, 0}, {seconds, 0}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

void lower_priority() { setpriority(PRIO_PROCESS, 0, 10); }

void write_to_parent(std::string_view bytes) { write_all(reply_descriptor, bytes); }

}  // namespace gpulab::os
