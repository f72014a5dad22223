#include "base/os/scratch.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "base/os/confinement.hpp"

namespace gpulab::os {
namespace fs = std::filesystem;
namespace {

constexpr int as_folder = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC;

Path make_folder_in(const Path& parent) {
  std::string name = fs::absolute(parent) / "gpulab-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw_errno("cannot make the folder " + name);
  }
  return name;
}

/// With the machine's name, since a lock may not show on another machine that shares the disk.
std::string root_prefix() {
  std::array<char, 65> machine{};
  gethostname(machine.data(), machine.size() - 1);
  return std::string("gpulab-scratch@") + machine.data() + "@";
}

void remove_abandoned_roots(const Path& parent) {
  const std::string prefix = root_prefix();
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(parent, unreadable)) {
    const int folder = entry.path().filename().string().starts_with(prefix)
                           ? open(entry.path().c_str(), as_folder)
                           : -1;
    if (folder < 0) {
      continue;
    }
    struct stat status {};
    if (fstat(folder, &status) == 0 && status.st_uid == geteuid() &&
        flock(folder, LOCK_EX | LOCK_NB) == 0) {
      remove_scratch(entry.path());
    }
    close(folder);
  }
}

}  // namespace

void remove_scratch(const Path& folder) {
  std::error_code ignored;
  std::vector<Path> pending{folder};
  for (std::size_t next = 0; next < pending.size(); ++next) {
    std::vector<Path> inner_folders;
    for (fs::directory_iterator entry(pending[next], ignored); entry != fs::directory_iterator();
         entry.increment(ignored)) {
      if (fs::is_directory(entry->symlink_status(ignored))) {
        inner_folders.push_back(entry->path());
      }
    }
    // Each moves to the top, so that no path grows too long to be named.
    for (const Path& inner : inner_folders) {
      fs::permissions(inner, fs::perms::owner_all, ignored);
      std::string top = folder / "gone-XXXXXX";
      const bool moved =
          next > 0 && mkdtemp(top.data()) != nullptr && rename(inner.c_str(), top.c_str()) == 0;
      pending.push_back(moved ? Path(top) : inner);
    }
  }
  fs::remove_all(folder, ignored);
}

bool holds_more_than(const Path& folder, const FolderLimits& limits) {
  constexpr int most_depth = 12;
  FolderLimits found;
  std::error_code failure;
  for (fs::recursive_directory_iterator entry(folder, failure);
       entry != fs::recursive_directory_iterator(); entry.increment(failure)) {
    struct stat status {};
    if (lstat(entry->path().c_str(), &status) != 0 && errno == EACCES) {
      return true;
    }
    found.bytes += static_cast<std::size_t>(status.st_size);
    if (found.bytes > limits.bytes || ++found.entries > limits.entries ||
        entry.depth() > most_depth) {
      return true;
    }
  }
  return failure == std::errc::permission_denied;
}

ScratchRoot::ScratchRoot()
    : path_(make_folder_in(fs::temp_directory_path())),
      lock_(open(path_.c_str(), as_folder), "cannot open " + path_.string()) {
  // It takes the name that other runs look for only once it is locked.
  if (flock(lock_.number(), LOCK_EX) == 0) {
    const Path named = path_.parent_path() / (root_prefix() + path_.filename().string());
    fs::rename(path_, named);
    path_ = named;
  }
  remove_abandoned_roots(path_.parent_path());
}

ScratchFolder::ScratchFolder()
    : path_(make_folder_in(Confinement::current() != nullptr
                               ? Confinement::current()->scratch_root()
                               : fs::temp_directory_path())) {}

}  // namespace gpulab::os
