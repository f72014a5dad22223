#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace gpulab::peers {

using Words = std::vector<std::uint32_t>;

/// One exercise's data, with what must come out.
struct Problem {
  std::string job;
  /// The job, and the kind of data where a job has several.
  std::string title;
  std::vector<Words> inputs;
  /// The number of values in each input, as the launch code is told.
  std::vector<std::uint32_t> counts;
  Words expected;
};

/// `n` uints, or four times as many bytes. The neighbours get 4 × √n queries and as many strings.
std::vector<Problem> problems_of(const std::string& job, std::uint32_t n);

/// Throws if they differ, naming who made the output.
void verify(const Problem& problem, const Words& output, const std::string& maker);

}  // namespace gpulab::peers
