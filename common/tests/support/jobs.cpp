#include "tests/support/jobs.hpp"

#include <algorithm>

#include "protocol/signature_match.hpp"

namespace gpulab::test {
namespace {

Space space_for_argument(const Argument& argument, const std::vector<std::size_t>& constant) {
  if (argument.kind == Argument::Kind::buffer) {
    return std::ranges::count(constant, argument.buffer) > 0 ? Space::constant : Space::global;
  }
  return argument.kind == Argument::Kind::local ? Space::local : Space::private_memory;
}

}  // namespace

Job wanting_its_kernels(Job job, const std::vector<std::size_t>& constant) {
  for (const Run& run : job.runs) {
    for (const Step& step : run.plan.steps) {
      if (find_kernel(job.kernels, step.kernel) != nullptr) {
        continue;
      }
      KernelInfo kernel{step.kernel, {}, step.arguments.size()};
      for (const Argument& argument : step.arguments) {
        kernel.parameters.push_back({space_for_argument(argument, constant), "", ""});
      }
      job.kernels.push_back(kernel);
    }
  }
  return job;
}

}  // namespace gpulab::test
