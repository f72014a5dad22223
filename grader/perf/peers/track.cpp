#include "track.hpp"

#include <fmt/core.h>

#include <map>
#include <stdexcept>

#include "base/text/text.hpp"
#include "clock.hpp"

namespace gpulab::peers {
namespace {

struct Launch {
  cl::Kernel kernel;
  std::size_t groups;
  std::size_t items;

  void enqueue(const cl::CommandQueue& queue, cl::Event* event = nullptr) const {
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, groups * items, items, nullptr, event);
  }
};

cl::Program built(const cl::Context& context, const Answer& answer) {
  cl::Program program(context, answer.source);
  try {
    program.build("-cl-std=CL1.2");
  } catch (const cl::BuildError& error) {
    throw std::runtime_error(fmt::format("the kernels of {} do not build:\n{}", answer.title,
                                         error.getBuildLog().front().second));
  }
  return program;
}

Launch launch_of(const launch::Request& request, const cl::Program& program,
                 const std::vector<cl::Buffer>& buffers) {
  cl::Kernel kernel(program, request.name);
  for (unsigned index = 0; index < request.argument_count; ++index) {
    const launch::Value value = request.arguments[index];
    if (value.is_buffer != 0) {
      kernel.setArg(index, buffers.at(value.number));
    } else {
      kernel.setArg(index, value.number);
    }
  }
  return {kernel, static_cast<std::size_t>(request.count),
          static_cast<std::size_t>(request.group_size)};
}

std::string profile_of(const cl::Context& context, const std::vector<Launch>& launches) {
  const cl::CommandQueue queue(context, CL_QUEUE_PROFILING_ENABLE);
  std::vector<cl::Event> events(launches.size());
  for (std::size_t index = 0; index < launches.size(); ++index) {
    launches[index].enqueue(queue, &events[index]);
  }
  queue.finish();
  std::map<std::string, cl_ulong> nanoseconds;
  for (std::size_t index = 0; index < launches.size(); ++index) {
    nanoseconds[launches[index].kernel.getInfo<CL_KERNEL_FUNCTION_NAME>()] +=
        events[index].getProfilingInfo<CL_PROFILING_COMMAND_END>() -
        events[index].getProfilingInfo<CL_PROFILING_COMMAND_START>();
  }
  std::vector<std::string> parts;
  parts.reserve(nanoseconds.size());
  for (const auto& [kernel, time] : nanoseconds) {
    parts.push_back(fmt::format("{} {:.3f}", kernel, static_cast<double>(time) / 1e6));
  }
  return join(parts, ", ");
}

}  // namespace

Track::Track(const cl::Device& device, const Problem& problem)
    : device_(device),
      problem_(problem),
      context_(device),
      queue_(context_, device),
      output_(problem.expected.size()) {
  for (const Words& input : problem.inputs) {
    buffers_.emplace_back(context_, CL_MEM_READ_ONLY, 4 * input.size());
    queue_.enqueueWriteBuffer(buffers_.back(), CL_TRUE, 0, 4 * input.size(), input.data());
  }
  buffers_.emplace_back(context_, CL_MEM_READ_WRITE, 4 * output_.size());
}

Timing Track::time(const Answer& answer) {
  const cl::Program program = built(context_, answer);
  std::vector<cl::Buffer> buffers = buffers_;
  std::vector<Launch> launches;
  for (const launch::Request& request : requests_of(answer, problem_, device_)) {
    if (request.kind == launch::Request::scratch) {
      buffers.emplace_back(context_, CL_MEM_READ_WRITE,
                           4 * static_cast<std::size_t>(request.count));
    } else {
      launches.push_back(launch_of(request, program, buffers));
    }
  }

  // The answer before has left the right output here.
  const std::size_t output_bytes = 4 * output_.size();
  queue_.enqueueFillBuffer(buffers_.back(), cl_uint{0xDEADBEEF}, 0, output_bytes);
  const double milliseconds = median_milliseconds([&] {
    for (const Launch& launch : launches) {
      launch.enqueue(queue_);
    }
    queue_.finish();
  });
  queue_.enqueueReadBuffer(buffers_.back(), CL_TRUE, 0, output_bytes, output_.data());
  verify(problem_, output_, answer.title);
  return {milliseconds, profile_of(context_, launches)};
}

double Track::copy_milliseconds() {
  const std::size_t bytes = 4 * problem_.inputs[0].size();
  const cl::Buffer copy(context_, CL_MEM_READ_WRITE, bytes);
  return median_milliseconds([&] {
    queue_.enqueueCopyBuffer(buffers_[0], copy, 0, 0, bytes);
    queue_.finish();
  });
}

}  // namespace gpulab::peers
