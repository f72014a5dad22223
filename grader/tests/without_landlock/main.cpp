// Runs a command as on a Linux that has no Landlock.

#include <seccomp.h>
#include <unistd.h>

#include <cerrno>

int main(int count, char** arguments) {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
  const int call = seccomp_syscall_resolve_name("landlock_create_ruleset");
  if (count > 1 && seccomp_rule_add_array(filter, SCMP_ACT_ERRNO(ENOSYS), call, 0, nullptr) == 0 &&
      seccomp_load(filter) == 0) {
    execvp(arguments[1], arguments + 1);
  }
  return 127;
}
