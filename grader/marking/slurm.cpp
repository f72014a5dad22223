#include "grader/marking/slurm.hpp"

#include <fmt/core.h>

#include <stdexcept>

#include "base/os/process.hpp"
#include "base/os/system.hpp"
#include "base/text/shell.hpp"
#include "base/text/text.hpp"

namespace gpulab {
namespace {

/// The shell expands `ending`, and nothing else.
std::string job_script(const std::vector<std::string>& arguments, const os::Path& root,
                       const std::string& ending) {
  std::string command = quoted_for_shell(os::own_executable());
  for (const std::string& argument : arguments) {
    command += " " + quoted_for_shell(argument);
  }
  return fmt::format("#!/bin/sh\ncd {} || exit 2\nexport GPULAB_ROOT={}\nexec {} {}\n",
                     quoted_for_shell(std::filesystem::current_path()), quoted_for_shell(root),
                     command, ending);
}

/// Slurm expands each "%" of a log's path, but only those of `pattern` are meant for it.
std::string log_option(const os::Path& folder, const std::string& pattern) {
  const std::string path = std::filesystem::absolute(folder);
  if (contains(path, "\\")) {
    throw std::runtime_error("Slurm cannot write logs under a path with a backslash: " + path);
  }
  return fmt::format("--output={}/{}", replace_all(path, "%", "%%"), pattern);
}

/// Returns the job's id.
std::string submit_job(const os::Path& script, std::vector<std::string> options,
                       const SlurmRequest& request) {
  options.insert(options.begin(), {"sbatch", "--parsable"});
  options.insert(options.end(), request.options.begin(), request.options.end());
  options.push_back(script);
  const os::ProcessResult run = os::run_process({.command = options});
  // With several clusters the answer is "ID;CLUSTER".
  std::string id = run.output.substr(0, run.output.find_first_not_of("0123456789"));
  if (run.ending != os::Ending::exited || run.code != 0 || id.empty()) {
    throw std::runtime_error(fmt::format("Slurm did not take {}\n{}", os::display_path(script),
                                         trim(run.errors + run.output)));
  }
  return id;
}

}  // namespace

std::string submit_to_slurm(const SlurmRequest& request, const std::vector<std::string>& arguments,
                            unsigned cores, const os::Path& root, const os::Path& folder) {
  if (os::find_program("sbatch").empty()) {
    throw std::runtime_error(
        "--slurm needs sbatch, which is not on the PATH\nRun this on the cluster's login node.");
  }
  const os::Path shard_script = std::filesystem::absolute(folder) / "shard.sh";
  const os::Path merge_script = std::filesystem::absolute(folder) / "merge.sh";
  os::write_file(shard_script,
                 job_script(arguments, root,
                            fmt::format("--shard \"$SLURM_ARRAY_TASK_ID/{}\"", request.shards)));
  os::write_file(merge_script,
                 job_script(arguments, root, fmt::format("--merge {}", request.shards)));

  std::vector<std::string> options{"--job-name=gpulab-shard", log_option(folder, "shard-%a.log"),
                                   fmt::format("--array=1-{}", request.shards),
                                   fmt::format("--cpus-per-task={}", cores)};
  if (!request.resources.empty()) {
    options.push_back("--gres=" + request.resources);
  }
  const std::string array = submit_job(shard_script, options, request);
  try {
    const std::string merge =
        submit_job(merge_script,
                   {"--job-name=gpulab-merge", log_option(folder, "merge.log"),
                    "--dependency=afterany:" + array},
                   request);
    return fmt::format(
        "Submitted {} as job {}, and their merge as job {}.\nThe summary will be in {}\n",
        count_of(request.shards, "shard"), array, merge, (folder / "merge.log").string());
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("{}\nThe shards are job {}. When it has ended, merge with: sh {}", error.what(),
                    array, quoted_for_shell(merge_script)));
  }
}

}  // namespace gpulab
