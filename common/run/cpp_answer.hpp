#pragma once

#include <functional>

#include "base/os/process.hpp"
#include "exercise/exercise.hpp"
#include "judge/evidence.hpp"
#include "protocol/record/record.hpp"

// The C++ compiler and addr2line, each under limits. CXX names another compiler.

namespace gpulab::host {

os::Path worker_program();

/// Unoptimised, so that it is quick and every call keeps its line.
std::vector<std::string> plain_compile_command();

/// `folder` is the one that the tool may write in. Throws if the tool does not run to its end.
os::ProcessResult run_tool(const std::vector<std::string>& command, const os::Path& folder,
                           const std::vector<os::Path>& readable = {}, std::string_view input = {});

/// Has `compile` compile the answer. Throws if it fails, and fails on an empty one too.
Build compile_with(const std::function<os::ProcessResult(const std::string&)>& compile,
                   const std::string& answer);

/// Compiles the answer into `library`. In the log, the answer is `answer_file`.
/// Throws `std::runtime_error` where the fault is the machine's.
Build compile_answer(const Exercise& exercise, const Source& source, const os::Path& library);

/// Where the answer was when its worker ended.
Site last_words_in(const os::Path& path);

/// Gives each site the lines of the answer that its offsets stand for.
void find_lines(const os::Path& library, const std::vector<Site*>& sites);

}  // namespace gpulab::host
