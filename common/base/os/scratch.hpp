#pragma once

#include "base/os/descriptor.hpp"
#include "base/os/files.hpp"

// Folders that a submission may write in, and so may leave in any state.

namespace gpulab::os {

/// Removes a folder, however deep it is and whatever its permissions. Never throws.
void remove_scratch(const Path& folder);

struct FolderLimits {
  std::size_t bytes = 0;
  std::size_t entries = 0;
};

/// A folder that is too deep or too closed to be measured holds too much.
bool holds_more_than(const Path& folder, const FolderLimits& limits);

/// Holds all the scratch folders of one run, and is locked while that run lives. Making one removes
/// those that no run holds any more.
class ScratchRoot {
 public:
  ScratchRoot();
  ScratchRoot(const ScratchRoot&) = delete;
  ScratchRoot& operator=(const ScratchRoot&) = delete;
  ~ScratchRoot() { remove_scratch(path_); }

  [[nodiscard]] const Path& path() const { return path_; }

 private:
  Path path_;
  Descriptor lock_;
};

/// A new folder that is removed with its content: under confinement, even if this process is
/// killed.
class ScratchFolder {
 public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { remove_scratch(path_); }

  [[nodiscard]] const Path& path() const { return path_; }

 private:
  Path path_;
};

}  // namespace gpulab::os
