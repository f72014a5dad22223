#pragma once

#include "judge/evidence.hpp"
#include "protocol/record/record.hpp"

namespace gpulab::host {

/// What came of compiling a host answer and calling it.
struct Session {
  Build compilation;
  Observation worker;
  /// One for each case up to the one that was interrupted.
  std::vector<Record> records;
  /// For each record, the faults of the kernels that the answer has written.
  std::vector<std::vector<Finding>> kernel_faults{};
};

/// Turns the session into testimony, and has the judge mark it.
Verdict verdict_on(const Evidence& evidence, const HostTask& task, const Session& session);

}  // namespace gpulab::host
