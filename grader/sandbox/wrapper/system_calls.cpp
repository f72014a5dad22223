#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdint>
#include <memory>
#include <sstream>
#include <system_error>

#include "grader/sandbox/wrapper/restrictions.hpp"

// A call that is not named here fails, so one that a later Linux adds opens no door. Among those
// left out on purpose are connect and accept; setsid and setpgid, which would leave the group that
// is killed; ptrace; System V IPC; and chmod, chown, utime, truncate and the attribute calls, which
// Landlock does not see.

namespace gpulab::sandbox {
namespace {

constexpr const char* harmless_calls =
    // Files, which Landlock guards.
    "access faccessat faccessat2 chdir fchdir getcwd close close_range creat dup dup2 dup3 "
    "fadvise64 fdatasync fsync flock ftruncate getdents getdents64 lseek stat lstat fstat "
    "newfstatat statx statfs fstatfs mkdir mkdirat rmdir read readv pread64 preadv readlink "
    "readlinkat rename renameat renameat2 link linkat unlink unlinkat umask write writev pwrite64 "
    "pwritev sendfile copy_file_range "
    // Memory.
    "brk mmap mremap munmap mprotect madvise mincore msync mlock munlock membarrier mbind "
    "get_mempolicy set_mempolicy "
    // Itself, its threads and its children.
    "arch_prctl prctl execve exit exit_group fork vfork wait4 waitid futex set_robust_list "
    "set_tid_address rseq sched_yield sched_getaffinity sched_getparam sched_getscheduler "
    "sched_get_priority_max sched_get_priority_min getpriority getcpu getpid getppid gettid "
    "getpgrp getuid geteuid getgid getegid getresuid getresgid getgroups getrlimit setrlimit "
    "getrusage capget uname sysinfo getrandom rt_sigaction rt_sigprocmask rt_sigreturn "
    "rt_sigpending rt_sigsuspend rt_sigtimedwait sigaltstack restart_syscall "
    // Time and waiting.
    "alarm pause time times gettimeofday clock_gettime clock_getres clock_nanosleep nanosleep "
    "getitimer setitimer timer_create timer_settime timer_gettime timer_delete timerfd_create "
    "timerfd_settime timerfd_gettime pipe pipe2 eventfd eventfd2 poll ppoll select pselect6 "
    "epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait "
    // NVIDIA's driver listens on a Unix socket, though nobody need ever be let in.
    "bind listen getsockname getsockopt setsockopt shutdown sendto sendmsg recvfrom recvmsg";

/// That the bits `mask` of an argument have a value. The default suits an int.
scmp_arg_cmp argument_is(unsigned position, std::int64_t value, std::uint64_t mask = 0xFFFFFFFF) {
  return {position, SCMP_CMP_MASKED_EQ, mask, static_cast<std::uint64_t>(value) & mask};
}

void require_success(int result) {
  if (result < 0) {
    throw std::system_error(-result, std::generic_category(), "cannot set up a seccomp filter");
  }
}

class Filter {
 public:
  void allow(const std::string& name, const std::vector<scmp_arg_cmp>& conditions = {}) {
    // Not every processor has every call.
    if (const int number = seccomp_syscall_resolve_name(name.c_str()); number >= 0) {
      require_success(seccomp_rule_add_array(context_.get(), SCMP_ACT_ALLOW, number,
                                             static_cast<unsigned>(conditions.size()),
                                             conditions.data()));
    }
  }
  void load() { require_success(seccomp_load(context_.get())); }

 private:
  // "Not implemented" makes the C library fall back on an older call, as from clone3 to clone.
  std::unique_ptr<void, decltype(&seccomp_release)> context_{seccomp_init(SCMP_ACT_ERRNO(ENOSYS)),
                                                             seccomp_release};
};

void allow_file_calls(Filter& filter) {
  // Before Linux 6.2, Landlock lets a file that is opened for reading be truncated.
  for (const auto& [name, flags] : {std::pair{"open", 1U}, {"openat", 2U}}) {
    filter.allow(name, {argument_is(flags, 0, O_TRUNC)});
    filter.allow(name, {argument_is(flags, O_WRONLY, O_ACCMODE)});
    filter.allow(name, {argument_is(flags, O_RDWR, O_ACCMODE)});
  }
  // Not F_SETOWN, which has signals sent to any process.
  for (const int command :
       {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETLK, F_SETLK, F_SETLKW}) {
    filter.allow("fcntl", {argument_is(1, command)});
  }
  // The families of NVIDIA (two), DRM, AMD, WSL's GPUs and terminals, but none of a file system.
  for (const char family : {'\0', 'F', 'd', 'K', 'G', 'T'}) {
    filter.allow("ioctl", {argument_is(1, family << 8U, 0xFF00)});
  }
}

void allow_process_calls(Filter& filter) {
  const pid_t self = getpid();
  filter.allow("kill", {argument_is(0, self)});
  filter.allow("kill", {argument_is(0, -self), argument_is(1, SIGKILL)});
  filter.allow("tgkill", {argument_is(0, self)});
  for (const char* name : {"prlimit64", "sched_setaffinity"}) {
    filter.allow(name, {argument_is(0, 0)});
  }
  filter.allow("clone",
               {argument_is(0, 0,
                            CLONE_PARENT | CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID |
                                CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS | CLONE_NEWCGROUP)});
}

}  // namespace

void restrict_system_calls() {
  Filter filter;
  std::istringstream names(harmless_calls);
  for (std::string name; names >> name;) {
    filter.allow(name);
  }
  allow_file_calls(filter);
  allow_process_calls(filter);
  // A datagram could be sent to an address without connecting.
  for (const char* name : {"socket", "socketpair"}) {
    for (const int type : {SOCK_STREAM, SOCK_SEQPACKET}) {
      filter.allow(name, {argument_is(0, AF_UNIX), argument_is(1, type, 0xF)});
    }
  }
  filter.load();
}

}  // namespace gpulab::sandbox
