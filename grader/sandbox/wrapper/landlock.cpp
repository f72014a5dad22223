#include <fcntl.h>
#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdint>
#include <stdexcept>

#include "base/os/descriptor.hpp"
#include "grader/sandbox/wrapper/restrictions.hpp"

namespace gpulab::sandbox {
namespace {

using Rights = std::uint64_t;

// Newer than some distributions' headers: they came with versions 2 and 3.
constexpr Rights to_move = Rights{1} << 13U;
constexpr Rights to_truncate = Rights{1} << 14U;

constexpr Rights to_read =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
/// No symbolic links, pipes or devices: the grader opens files in these folders afterwards.
constexpr Rights to_write = to_read | LANDLOCK_ACCESS_FS_WRITE_FILE | LANDLOCK_ACCESS_FS_MAKE_REG |
                            LANDLOCK_ACCESS_FS_MAKE_DIR | LANDLOCK_ACCESS_FS_REMOVE_FILE |
                            LANDLOCK_ACCESS_FS_REMOVE_DIR | to_move | to_truncate;
constexpr Rights of_a_file = LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE |
                             LANDLOCK_ACCESS_FS_WRITE_FILE | to_truncate;

long landlock_version() {
  return syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
}

Rights rights_known_to_linux() {
  const long version = landlock_version();
  if (version < 0) {
    os::throw_errno("this Linux kernel or container does not offer Landlock");
  }
  if (version < 2) {
    throw std::runtime_error(
        "this Linux kernel's Landlock lets no compiler move a file: it takes Linux 5.19 or later");
  }
  return ((version < 3 ? to_move : to_truncate) << 1U) - 1;
}

void allow_path(int ruleset, const std::string& path, Rights rights) {
  const int number = open(path.c_str(), O_PATH | O_CLOEXEC);
  if (number < 0) {
    return;
  }
  const os::Descriptor place(number, path);
  struct stat status {};
  fstat(number, &status);
  const landlock_path_beneath_attr rule{S_ISDIR(status.st_mode) ? rights : rights & of_a_file,
                                        number};
  if (syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) != 0) {
    os::throw_errno("Landlock takes no rule for " + path);
  }
}

}  // namespace

bool has_landlock() { return landlock_version() >= 2; }

void restrict_files(const std::vector<std::string>& readable,
                    const std::vector<std::string>& writable) {
  landlock_ruleset_attr attributes{};
  const Rights known = attributes.handled_access_fs = rights_known_to_linux();
  const os::Descriptor ruleset(
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0)),
      "cannot make a Landlock ruleset");
  for (const std::string& path : readable) {
    allow_path(ruleset.number(), path, to_read);
  }
  for (const std::string& path : writable) {
    allow_path(ruleset.number(), path, to_write & known);
  }
  // Its own part of /proc and no other process's. NVIDIA's driver names its threads there.
  // The descriptor stays open, or Linux could forget that folder and the rule with it.
  open("/proc/self", O_PATH);
  allow_path(ruleset.number(), "/proc/self", to_read);
  allow_path(ruleset.number(), "/proc/self/task", to_write & known);
  open("/proc/self/task", O_PATH);
  if (syscall(SYS_landlock_restrict_self, ruleset.number(), 0) != 0) {
    os::throw_errno("cannot enter the Landlock ruleset");
  }
}

}  // namespace gpulab::sandbox
