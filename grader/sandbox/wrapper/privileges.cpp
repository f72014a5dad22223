#include <grp.h>
#include <linux/capability.h>
#include <pwd.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <stdexcept>

#include "base/os/descriptor.hpp"
#include "grader/sandbox/wrapper/restrictions.hpp"

namespace gpulab::sandbox {
namespace {

void lower_limit(decltype(RLIMIT_CPU) resource, rlim_t most) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit = {std::min(limit.rlim_cur, most), std::min(limit.rlim_max, most)};
  if (setrlimit(resource, &limit) != 0) {
    os::throw_errno("cannot set a resource limit");
  }
}

}  // namespace

// Not the address space, of which GPU drivers map far more than they use.
void limit_resources(unsigned long cpu_seconds) {
  lower_limit(RLIMIT_CPU, cpu_seconds);
  lower_limit(RLIMIT_FSIZE, rlim_t{512} << 20U);
  lower_limit(RLIMIT_NOFILE, 1024);
  lower_limit(RLIMIT_CORE, 0);
  // If the machine runs out of memory, a worker should die and not the grader.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
}

void become_user(const std::string& name, const std::vector<std::string>& given) {
  const passwd* user = getpwnam(name.c_str());
  if (user == nullptr || user->pw_uid == 0 || geteuid() != 0) {
    throw std::runtime_error("--as-user needs root to start gpulab, and the name of another user");
  }
  for (const std::string& path : given) {
    if (lchown(path.c_str(), user->pw_uid, user->pw_gid) != 0) {
      os::throw_errno("cannot give away " + path);
    }
  }
  // A change of user would hide the process's own part of /proc from it.
  if (setgroups(0, nullptr) != 0 || setgid(user->pw_gid) != 0 || setuid(user->pw_uid) != 0 ||
      prctl(PR_SET_DUMPABLE, 1, 0, 0, 0) != 0) {
    os::throw_errno("cannot become the user " + name);
  }
}

void drop_privileges() {
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0) {
    os::throw_errno("cannot renounce new privileges");
  }
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3> held{};
  syscall(SYS_capget, &header, held.data());
  // Root needs this one to reach workers in a user's home. Landlock still decides what opens.
  const __u32 kept = held[0].permitted & (1U << CAP_DAC_READ_SEARCH);
  held = {{{kept, kept, 0}, {}}};
  if (syscall(SYS_capset, &header, held.data()) != 0) {
    os::throw_errno("cannot drop capabilities");
  }
}

}  // namespace gpulab::sandbox
