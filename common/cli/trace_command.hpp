#pragma once

#include "check/trace/inquiry.hpp"
#include "cli/case_options.hpp"

namespace gpulab {

struct TraceRequest {
  std::string selector{};
  AnswerOptions answer{};
  CaseOptions cases{};
  Question question{};
  std::uint64_t seed = default_seed;
  std::string course_file{};
  bool all = false;
  bool json = false;
};

/// Prints what `gpulab trace` prints, and returns its exit code. Throws at a wrong request.
int run_trace(const Course& course, const TraceRequest& request);

}  // namespace gpulab
