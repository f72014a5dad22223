#include "workers/device/device_program.hpp"

#include <algorithm>

#include "base/text/text.hpp"
#include "workers/device/device_image.hpp"
#include "workers/device/guarded_buffer.hpp"

namespace gpulab::device {
namespace {

/// What a program needs after its own text. With no line at all it would count as "no source".
std::string ending_for(const std::string& source, const cl::Device& device) {
  const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
  // PoCL 6 lacks OpenCL C 1.2's form of this built-in. Its copies end before they return.
  if (contains(platform.getInfo<CL_PLATFORM_VERSION>(), "PoCL 6") &&
      contains(source, "wait_group_events")) {
    return "\n__attribute__((overloadable)) void wait_group_events(int count_, event_t* events_) {"
           " barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }\n";
  }
  return "\n";
}

Space space_of(cl_kernel_arg_address_qualifier qualifier) {
  switch (qualifier) {
    case CL_KERNEL_ARG_ADDRESS_GLOBAL:
      return Space::global;
    case CL_KERNEL_ARG_ADDRESS_CONSTANT:
      return Space::constant;
    case CL_KERNEL_ARG_ADDRESS_LOCAL:
      return Space::local;
    default:
      return Space::private_memory;
  }
}

/// Empty for a typedef, whose meaning the driver does not tell.
std::string built_in_type(const std::string& reported) {
  std::string name(trim(replace_all(replace_all(reported, "*", ""), "unsigned ", "u")));
  constexpr std::array opaque_types{"image1d_t", "image1d_buffer_t", "image1d_array_t",
                                    "image2d_t", "image2d_array_t",  "image3d_t",
                                    "sampler_t"};
  // An access qualifier may come first.
  std::string last_word = name.substr(name.find_last_of(' ') + 1);
  if (std::find(opaque_types.begin(), opaque_types.end(), last_word) != opaque_types.end()) {
    return last_word;
  }
  const std::string scalar = name.substr(0, name.find_first_of("0123456789"));
  constexpr std::array scalars{"char", "uchar", "short", "ushort", "int",   "uint",
                               "long", "ulong", "half",  "float",  "double"};
  const bool built_in = std::find(scalars.begin(), scalars.end(), scalar) != scalars.end() &&
                        name.find_first_not_of("0123456789", scalar.size()) == std::string::npos;
  return built_in ? name : "";
}

KernelInfo describe_kernel(const cl::Kernel& kernel, const cl::Device& device) {
  KernelInfo info;
  info.name = kernel.getInfo<CL_KERNEL_FUNCTION_NAME>();
  info.parameter_count = kernel.getInfo<CL_KERNEL_NUM_ARGS>();
  info.required_group = kernel.getWorkGroupInfo<CL_KERNEL_COMPILE_WORK_GROUP_SIZE>(device);
  try {
    for (cl_uint index = 0; index < info.parameter_count; ++index) {
      info.parameters.push_back(
          {space_of(kernel.getArgInfo<CL_KERNEL_ARG_ADDRESS_QUALIFIER>(index)),
           built_in_type(kernel.getArgInfo<CL_KERNEL_ARG_TYPE_NAME>(index)),
           kernel.getArgInfo<CL_KERNEL_ARG_NAME>(index)});
    }
  } catch (const cl::Error&) {
    // Some drivers forget the parameters of a program that comes from their cache.
    info.parameters.clear();
  }
  return info;
}

cl::NDRange to_range(const Triple& size, uint dimensions) {
  return dimensions == 1   ? cl::NDRange(size[0])
         : dimensions == 2 ? cl::NDRange(size[0], size[1])
                           : cl::NDRange(size[0], size[1], size[2]);
}

cl::Event launch(const cl::CommandQueue& queue, cl::Kernel& kernel, const Step& step,
                 const PlanMemory& buffers, std::vector<cl::Sampler>& samplers) {
  cl_uint position = 0;
  for (const Argument& argument : step.arguments) {
    if (argument.kind == Argument::Kind::buffer) {
      kernel.setArg(position, buffers[argument.buffer]->handle());
    } else if (argument.kind == Argument::Kind::local) {
      kernel.setArg(position, cl::Local(argument.local_bytes));
    } else if (argument.kind == Argument::Kind::sampler) {
      samplers.push_back(make_sampler(queue.getInfo<CL_QUEUE_CONTEXT>(), argument));
      kernel.setArg(position, samplers.back());
    } else {
      kernel.setArg(position, argument.value.size(), argument.value.data());
    }
    ++position;
  }
  const Range& range = step.range;
  cl::Event event;
  queue.enqueueNDRangeKernel(kernel, to_range(range.offset, range.dimensions),
                             to_range(range.global, range.dimensions),
                             to_range(range.local, range.dimensions), nullptr, &event);
  return event;
}

Fault stray_write(std::size_t index, const Buffer& buffer, std::int64_t offset) {
  Fault fault;
  fault.kind = Fault::Kind::out_of_bounds;
  fault.variable = {"", Space::global, buffer.bytes.size(), size_of(buffer.element)};
  fault.guarded_buffer = static_cast<int>(index);
  fault.offset = offset;
  fault.actor.action = Action::write;
  return fault;
}

}  // namespace

DeviceProgram::DeviceProgram(const cl::Device& device)
    : device_(device), context_(device), queue_(context_, device, CL_QUEUE_PROFILING_ENABLE) {}

Build DeviceProgram::build(const std::string& source, bool optimised) {
  cl::Program program(context_, source + ending_for(source, device_));
  Build build;
  try {
    const std::string options = "-cl-std=CL1.2 -cl-kernel-arg-info";
    program.build(device_, (optimised ? options : options + " -cl-opt-disable").c_str());
    build.succeeded = true;
  } catch (const cl::BuildError& error) {
    if (error.err() != CL_BUILD_PROGRAM_FAILURE) {
      throw;
    }
  }
  build.log = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(device_);
  if (build.succeeded && program.getInfo<CL_PROGRAM_NUM_KERNELS>() > 0) {
    std::vector<cl::Kernel> kernels;
    program.createKernels(&kernels);
    for (const cl::Kernel& kernel : kernels) {
      build.kernels.push_back(describe_kernel(kernel, device_));
      kernels_[build.kernels.back().name] = kernel;
    }
  }
  return build;
}

PlanMemory DeviceProgram::allocate(const Plan& plan) const {
  PlanMemory buffers;
  buffers.reserve(plan.buffers.size());
  for (const Buffer& buffer : plan.buffers) {
    if (buffer.image.kind == ImageFormat::Kind::none) {
      buffers.push_back(std::make_unique<GuardedBuffer>(context_, queue_, buffer));
    } else {
      buffers.push_back(std::make_unique<DeviceImage>(context_, queue_, buffer));
    }
  }
  return buffers;
}

std::vector<cl::Event> DeviceProgram::run_steps(const Plan& plan, PlanMemory& buffers) {
  std::vector<cl::Event> launches;
  // A launch need not keep its samplers alive.
  std::vector<cl::Sampler> samplers;
  for (const Step& step : plan.steps) {
    if (step.kind == Step::Kind::launch) {
      launches.push_back(launch(queue_, kernels_.at(step.kernel), step, buffers, samplers));
    } else {
      const std::size_t target = step.arguments[1].buffer;
      buffers[target]->write(exclusive_scan_bytes(buffers[step.arguments[0].buffer]->read(),
                                                  plan.buffers[target].bytes.size()));
    }
  }
  queue_.finish();
  return launches;
}

Outcome DeviceProgram::run(const Plan& plan) {
  PlanMemory buffers = allocate(plan);
  Outcome outcome;
  for (const cl::Event& event : run_steps(plan, buffers)) {
    outcome.nanoseconds += event.getProfilingInfo<CL_PROFILING_COMMAND_END>() -
                           event.getProfilingInfo<CL_PROFILING_COMMAND_START>();
  }
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    Bytes bytes = buffers[index]->read();
    outcome.buffers.push_back(bytes == plan.buffers[index].bytes ? Bytes{} : std::move(bytes));
    if (const auto offset = buffers[index]->stray_write()) {
      outcome.faults.push_back(stray_write(index, plan.buffers[index], *offset));
    }
  }
  return outcome;
}

}  // namespace gpulab::device
