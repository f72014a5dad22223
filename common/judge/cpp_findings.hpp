#pragma once

#include "judge/evidence.hpp"

namespace gpulab {

/// How findings speak of one kind of C++ code, and what they advise.
struct CppWords {
  /// "the function".
  const char* subject;
  const char* on_undefined;
  const char* on_exit;
  const char* on_crash;
  const char* on_timeout;
  const char* on_flood;
  const char* on_memory;
};

/// What the C++ compiler says.
std::vector<Finding> cpp_compiler_findings(const Build& compilation);
/// For a function that the worker could not find when it loaded the answer.
Finding undefined_finding(const Conventions& kind, const Source& source, const std::string& name,
                          const CppWords& words);
/// For a worker that the answer brought to an early end.
Finding early_end_finding(const Observation& worker, const CppWords& words);

}  // namespace gpulab
