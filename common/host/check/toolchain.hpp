#pragma once

#include "exercise/exercise.hpp"
#include "host/record/record.hpp"
#include "judge/evidence.hpp"
#include "os/files.hpp"

// The C++ compiler and addr2line, each under limits. CXX names another compiler.

namespace gpulab::host {

os::Path worker_program();

/// Compiles the answer into `library`. In the log, the answer is `answer_file`.
/// Throws `std::runtime_error` where the fault is the machine's.
Build compile_answer(const Exercise& exercise, const Source& source, const os::Path& library);

/// Gives each site the lines of the answer that its offsets stand for.
void find_lines(const os::Path& library, const std::vector<Site*>& sites);

}  // namespace gpulab::host
