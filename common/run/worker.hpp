#pragma once

#include "base/os/process.hpp"
#include "protocol/messages.hpp"
#include "protocol/observation.hpp"

namespace gpulab {

/// What a worker does with an answer, which decides who is to blame when it ends early.
enum class Work : std::uint8_t { simulates, runs_kernels, runs_cpp };

/// Where the workers lie, in a build folder and in an installation alike.
os::Path beside_program(const char* name);

/// Starts a worker, gives it the job and reads its replies. Outcomes are by index into the job's
/// runs. For a worker that goes round its runs they are by turn, up to `most_outcomes`.
Observation observe(const Job& job, Work work, os::ProcessRequest request,
                    std::size_t most_outcomes = 0);

}  // namespace gpulab
