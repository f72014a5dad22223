#pragma once

#include "base/os/scratch.hpp"
#include "protocol/record/record.hpp"
#include "run/worker.hpp"

// The C++ compiler and addr2line, each under limits. CXX names another compiler. All here throws
// `std::runtime_error` where the fault is the machine's.

namespace gpulab {

/// Unoptimised, so that it is quick and every call keeps its line.
std::vector<std::string> compile_command(const std::vector<std::string>& options);

/// Where compiled files may be kept, best first. Any of them may be read-only.
std::vector<os::Path> cache_folders();

/// `folder` is the one that the tool may write in.
os::ProcessResult run_tool(const std::vector<std::string>& command, const os::Path& folder,
                           const std::vector<os::Path>& readable = {}, std::string_view input = {});

/// An answer in C++. It is compiled and run only in workers, and nothing that it says is trusted.
class CppAnswer {
 public:
  /// `opening` comes first, so that no mistake in the answer can spill into it.
  void compile(const std::string& opening, const std::string& answer,
               std::vector<std::string> options, const std::vector<os::Path>& readable = {});
  [[nodiscard]] const Build& compilation() const { return compilation_; }
  [[nodiscard]] const os::Path& folder() const { return folder_.path(); }

  /// Has the worker load the compiled answer and call it for each run.
  [[nodiscard]] Observation run(Job job, os::ProcessRequest worker) const;
  /// Gives each site the lines of the answer that its offsets stand for.
  void find_lines(const std::vector<host::Site*>& sites) const;

 private:
  [[nodiscard]] os::Path library() const { return folder() / "answer.so"; }

  os::ScratchFolder folder_;
  Build compilation_;
};

}  // namespace gpulab
