#pragma once

#include "answer.hpp"

namespace gpulab::peers {

Answer solution_of(const std::string& job);
/// The stages on the way to a solution, as solutions/steps/steps.toml lists them.
std::vector<Answer> steps_of(const std::string& job, const cl::Device& device);

}  // namespace gpulab::peers
