#pragma once

#include "check/host/host_evidence.hpp"
#include "run/settings.hpp"

namespace gpulab::host {

/// Says in the session why its worker ended early.
void note_ending(Session& session, const os::ProcessResult& process,
                 const os::ProcessLimits& limits);

/// Compiles a host answer, and calls it on each case in a worker.
Session run_answer(const Exercise& exercise, const Source& source, const CaseSet& cases,
                   const CheckSettings& settings);

/// Nothing if the answer does not get through the exercise's sample.
std::optional<Record> record_of_sample(const Exercise& exercise, const Source& source,
                                       const CheckSettings& settings);

}  // namespace gpulab::host
