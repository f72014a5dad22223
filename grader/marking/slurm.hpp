#pragma once

#include "base/os/files.hpp"

namespace gpulab {

struct SlurmRequest {
  std::uint64_t shards = 0;
  /// What each shard asks for, such as "gpu:1". The merge needs none.
  std::string resources;
  /// Further options for sbatch, for both jobs.
  std::vector<std::string> options;
};

/// Submits a job array that runs this program's `arguments` with --shard, and a job that merges
/// once all of the array has ended, however it did. Both run in the current folder, on the tree at
/// `root`. Their scripts and logs go in `folder`. Returns what to tell the user.
std::string submit_to_slurm(const SlurmRequest& request, const std::vector<std::string>& arguments,
                            unsigned cores, const os::Path& root, const os::Path& folder);

}  // namespace gpulab
