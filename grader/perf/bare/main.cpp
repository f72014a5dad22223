// The floor of a check's time: builds the job on standard input, and makes its first launch.

#include <cstdio>

#include "protocol/serve.hpp"
#include "workers/opencl/opencl.hpp"

namespace gpulab {
namespace {

void launch_once(Job job) {
  const cl::Context context(CL_DEVICE_TYPE_CPU);
  const cl::Program program(context, job.source);
  program.build("-cl-std=CL1.2");

  Plan& plan = job.runs.at(0).plan;
  std::vector<cl::Buffer> buffers;
  buffers.reserve(plan.buffers.size());
  for (Buffer& buffer : plan.buffers) {
    buffers.emplace_back(context, CL_MEM_COPY_HOST_PTR, buffer.bytes.size(), buffer.bytes.data());
  }
  const Step& step = plan.steps.at(0);
  cl::Kernel kernel(program, step.kernel.c_str());
  for (cl_uint position = 0; position < step.arguments.size(); ++position) {
    const Argument& argument = step.arguments[position];
    if (argument.kind == Argument::Kind::buffer) {
      kernel.setArg(position, buffers[argument.buffer]);
    } else {
      kernel.setArg(position, argument.local_bytes + argument.value.size(),
                    argument.value.empty() ? nullptr : argument.value.data());
    }
  }
  const auto sizes = [](const Triple& size) { return cl::NDRange(size[0], size[1], size[2]); };
  const cl::CommandQueue queue(context);
  queue.enqueueNDRangeKernel(kernel, sizes(step.range.offset), sizes(step.range.global),
                             sizes(step.range.local));
  queue.finish();
}

}  // namespace
}  // namespace gpulab

int main() {
  try {
    gpulab::launch_once(gpulab::receive_job());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
