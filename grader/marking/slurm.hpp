#pragma once

#include "cli/command.hpp"

namespace gpulab {

struct SlurmRequest {
  std::uint64_t shards = 0;
  /// What each shard asks for, such as "gpu:1". The merge needs none.
  std::string resources;
  /// Further options for sbatch, for both jobs.
  std::vector<std::string> options;
};

/// The words that would give `options` their values. Those that equal `defaults` are left out.
std::vector<std::string> words_for(const std::vector<Option>& options,
                                   const std::vector<Option>& defaults);

/// Submits a job array that runs this program's `arguments` with --shard, and a job that merges
/// once all of the array has ended, however it did. Both run in the current folder, on the tree at
/// `root`. Their scripts and logs go in `folder`. Returns what to tell the user.
std::string submit_to_slurm(const SlurmRequest& request, const std::vector<std::string>& arguments,
                            unsigned cores, const os::Path& root, const os::Path& folder);

}  // namespace gpulab
