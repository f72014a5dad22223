// Programs, kernels, their arguments and their launches.

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "workers/recorder/recorder.hpp"

namespace gpulab::host {
namespace {

/// `query` takes the last three arguments of a clGet...Info function.
template <class Query>
std::string text_from(Query query) {
  std::size_t bytes = 0;
  query(0, nullptr, &bytes);
  std::string text(bytes, '\0');
  if (bytes > 0) {
    query(bytes, text.data(), nullptr);
  }
  return text.substr(0, text.find('\0'));
}

std::string name_of_kernel(cl_kernel kernel) {
  return text_from([&](std::size_t room, void* value, std::size_t* needed) {
    return driver().clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, room, value, needed);
  });
}

std::string text_of_program(cl_program program) {
  return text_from([&](std::size_t room, void* value, std::size_t* needed) {
    return driver().clGetProgramInfo(program, CL_PROGRAM_SOURCE, room, value, needed);
  });
}

Parameter describe_parameter(cl_kernel kernel, cl_uint index) {
  const auto text = [&](cl_kernel_arg_info what) {
    return text_from([&](std::size_t room, void* value, std::size_t* needed) {
      return driver().clGetKernelArgInfo(kernel, index, what, room, value, needed);
    });
  };
  cl_kernel_arg_address_qualifier space = 0;
  cl_kernel_arg_type_qualifier qualifiers = 0;
  require_success(driver().clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER,
                                              sizeof space, &space, nullptr));
  require_success(driver().clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER,
                                              sizeof qualifiers, &qualifiers, nullptr));
  Parameter parameter;
  parameter.space = space == CL_KERNEL_ARG_ADDRESS_GLOBAL     ? Space::global
                    : space == CL_KERNEL_ARG_ADDRESS_CONSTANT ? Space::constant
                    : space == CL_KERNEL_ARG_ADDRESS_LOCAL    ? Space::local
                                                              : Space::private_memory;
  parameter.type = text(CL_KERNEL_ARG_TYPE_NAME);
  parameter.name = text(CL_KERNEL_ARG_NAME);
  parameter.is_const =
      (qualifiers & CL_KERNEL_ARG_TYPE_CONST) != 0 || parameter.space == Space::constant;
  return parameter;
}

std::vector<Parameter> parameters_of(cl_kernel kernel) {
  cl_uint count = 0;
  require_success(
      driver().clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, nullptr));
  std::vector<Parameter> parameters;
  for (cl_uint index = 0; index < count; ++index) {
    parameters.push_back(describe_parameter(kernel, index));
  }
  return parameters;
}

void learn_parameters(cl_program program) {
  cl_uint count = 0;
  driver().clCreateKernelsInProgram(program, 0, nullptr, &count);
  std::vector<cl_kernel> kernels(count);
  if (count > 0) {
    require_success(driver().clCreateKernelsInProgram(program, count, kernels.data(), nullptr));
  }
  for (cl_kernel kernel : kernels) {
    recorder().known_parameters[name_of_kernel(kernel)] = parameters_of(kernel);
    driver().clReleaseKernel(kernel);
  }
}

void adopt_kernel(cl_kernel kernel, cl_program program) {
  Recorder& state = recorder();
  KernelCall call{name_of_kernel(kernel), {}, {}};
  const bool remembered =
      state.binaries.contains(program) && state.known_parameters.contains(call.name);
  call.parameters = remembered ? state.known_parameters.at(call.name) : parameters_of(kernel);
  call.arguments.resize(call.parameters.size());
  state.adopt(kernel, Type::kernel, state.find(program, Type::program).context);
  state.kernels[kernel] = {call, std::vector<cl_mem>(call.parameters.size()),
                           std::vector<Bytes>(call.parameters.size()), state.sources[program]};
}

[[noreturn]] void refuse_build(cl_program program) {
  std::array<cl_device_id, 16> devices{};
  driver().clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof devices, devices.data(), nullptr);
  const std::string log = text_from([&](std::size_t room, void* value, std::size_t* needed) {
    return driver().clGetProgramBuildInfo(program, devices[0], CL_PROGRAM_BUILD_LOG, room, value,
                                          needed);
  });
  throw Refusal{CL_BUILD_PROGRAM_FAILURE,
                {.kind = Incident::Kind::build_failure,
                 .title = "the OpenCL C text does not build",
                 .advice = "The line numbers are those of that text, not of your file.",
                 .log = log,
                 .text = text_of_program(program)}};
}

Range range_of(cl_uint dimensions, const size_t* offset, const size_t* global,
               const size_t* local) {
  if (dimensions > 3) {
    refuse(CL_INVALID_WORK_DIMENSION,
           fmt::format("a kernel is launched in {} dimensions", dimensions),
           "A launch has 1, 2 or 3 dimensions.");
  }
  if (dimensions == 0 || global == nullptr) {
    refuse(CL_INVALID_WORK_DIMENSION, "a kernel is launched with no global size",
           offset != nullptr
               ? "It has an offset. The ranges come in the order offset, global, local."
               : "");
  }
  Range range{.dimensions = dimensions};
  for (cl_uint axis = 0; axis < dimensions; ++axis) {
    range.global[axis] = global[axis];
    range.local[axis] = local == nullptr ? 0 : local[axis];
    range.offset[axis] = offset == nullptr ? 0 : offset[axis];
  }
  return range;
}

/// A kernel counts as touching the whole of each buffer, and as writing unless it is `const`.
std::vector<Access> accesses_of(const KernelState& kernel, cl_context context) {
  Recorder& state = recorder();
  std::vector<Access> accesses;
  for (std::size_t index = 0; index < kernel.buffers.size(); ++index) {
    if (kernel.buffers[index] == nullptr) {
      continue;
    }
    const Object& object = state.find(kernel.buffers[index], Type::buffer, context);
    const BufferState& place = state.buffers.at(kernel.buffers[index]);
    const Access access{
        object.number, place.origin, place.origin + place.bytes,
        !kernel.call.parameters[index].is_const && (object.flags & CL_MEM_READ_ONLY) == 0};
    if (std::any_of(state.mappings.begin(), state.mappings.end(),
                    [&](const Mapping& mapping) { return conflict(mapping.access, access); })) {
      refuse(CL_INVALID_OPERATION,
             fmt::format("{} is launched while its buffer {} is mapped", kernel.call.name,
                         kernel.call.parameters[index].name),
             "A mapped buffer belongs to the host. Unmap it before the launch.");
    }
    accesses.push_back(access);
  }
  return accesses;
}

/// In the order of `accesses_of`.
std::vector<std::string> buffer_parameters(const KernelState& kernel) {
  std::vector<std::string> names;
  for (std::size_t index = 0; index < kernel.buffers.size(); ++index) {
    if (kernel.buffers[index] != nullptr) {
      names.push_back(kernel.call.parameters[index].name);
    }
  }
  return names;
}

/// The kit's kernels read each `const` buffer and write each other one.
void note_barred_access(const KernelState& kernel) {
  for (std::size_t index = 0; index < kernel.buffers.size(); ++index) {
    const Parameter& parameter = kernel.call.parameters[index];
    const cl_mem_flags barred = parameter.is_const ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY;
    if (kernel.buffers[index] != nullptr &&
        (recorder().find(kernel.buffers[index], Type::buffer).flags & barred) != 0) {
      recorder().note({Incident::Kind::misuse,
                       fmt::format("{} {} {}, a buffer that was made {}", kernel.call.name,
                                   parameter.is_const ? "reads" : "writes", parameter.name,
                                   parameter.is_const ? "CL_MEM_WRITE_ONLY" : "CL_MEM_READ_ONLY"),
                       "These flags say what kernels do with a buffer, not what the host does.",
                       recorder().here()});
    }
  }
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts,
                                     const size_t* lengths, cl_int* error) {
  return serve_creation(__func__, error, [&] {
    recorder().find(context, Type::context);
    cl_int code = CL_SUCCESS;
    cl_program program = driver().clCreateProgramWithSource(context, count, texts, lengths, &code);
    require_success(code);
    recorder().adopt(program, Type::program, context);
    return program;
  });
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                                     const size_t* lengths, const unsigned char** binaries,
                                     cl_int* statuses, cl_int* error) {
  return serve_creation(__func__, error, [&] {
    recorder().find(context, Type::context);
    cl_int code = CL_SUCCESS;
    cl_program program = driver().clCreateProgramWithBinary(context, count, devices, lengths,
                                                            binaries, statuses, &code);
    require_success(code);
    recorder().adopt(program, Type::program, context);
    recorder().binaries.insert(program);
    return program;
  });
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, void(CL_CALLBACK* notify)(cl_program, void*),
                      void* user_data) {
  const cl_int outcome = recorder().serve(__func__, [&] {
    recorder().find(program, Type::program);
    const bool from_source = !recorder().binaries.contains(program);
    std::string all_options = options == nullptr ? "" : options;
    // Devices differ in which later versions they take, and a mark must not.
    if (const std::size_t start = all_options.find("-cl-std="); start != std::string::npos) {
      all_options.erase(start, all_options.find(' ', start) - start);
    }
    all_options += " -cl-std=CL1.2 -cl-kernel-arg-info";
    const cl_int code =
        driver().clBuildProgram(program, count, devices, all_options.c_str(), nullptr, nullptr);
    if (code == CL_BUILD_PROGRAM_FAILURE) {
      refuse_build(program);
    }
    require_success(code);
    if (from_source) {
      recorder().record.builds.push_back(recorder().here());
      recorder().sources[program] = {text_of_program(program), all_options};
      learn_parameters(program);
    }
  });
  if (notify != nullptr) {
    notify(program, user_data);
  }
  return outcome;
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* error) {
  return serve_creation(__func__, error, [&] {
    recorder().find(program, Type::program);
    cl_int code = CL_SUCCESS;
    cl_kernel kernel = driver().clCreateKernel(program, name, &code);
    require_success(code);
    adopt_kernel(kernel, program);
    return kernel;
  });
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint room, cl_kernel* kernels,
                                cl_uint* count) {
  return recorder().serve(__func__, [&] {
    recorder().find(program, Type::program);
    cl_uint made = 0;
    require_success(driver().clCreateKernelsInProgram(program, room, kernels, &made));
    for (cl_kernel kernel : std::span(kernels, kernels == nullptr ? 0 : made)) {
      adopt_kernel(kernel, program);
    }
    if (count != nullptr) {
      *count = made;
    }
  });
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info what, size_t room, void* value,
                                size_t* needed) {
  return recorder().serve(__func__, [&] {
    recorder().find(kernel, Type::kernel);
    require_success(driver().clGetKernelWorkGroupInfo(kernel, device, what, room, value, needed));
    const bool sizes_groups =
        what == CL_KERNEL_WORK_GROUP_SIZE || what == CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE;
    if (sizes_groups && value != nullptr) {
      auto* limit = static_cast<std::size_t*>(value);
      *limit = std::min(*limit, largest_portable_group);
    }
  });
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t bytes, const void* value) {
  return recorder().serve(__func__, [&] {
    Recorder& state = recorder();
    cl_context context = state.find(kernel, Type::kernel).context;
    GivenArgument given{GivenArgument::Kind::no_pointer, bytes};
    cl_mem buffer = nullptr;
    if (value != nullptr) {
      given.kind = GivenArgument::Kind::value;
      std::memcpy(&given.value, value, std::min(bytes, sizeof given.value));
      if (bytes == sizeof(cl_mem) && state.is_buffer(*static_cast<const cl_mem*>(value))) {
        buffer = *static_cast<const cl_mem*>(value);
        state.find(buffer, Type::buffer, context);
        given = {GivenArgument::Kind::buffer, state.buffers.at(buffer).bytes};
      }
    }
    KernelState& own = state.kernels.at(kernel);
    sustain(vet_argument(own.call, index, given));
    require_success(driver().clSetKernelArg(kernel, index, bytes, value));
    own.call.arguments[index] = given;
    own.buffers[index] = buffer;
    own.values[index] = value == nullptr ? Bytes() : to_bytes(value, bytes);
  });
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local,
                              cl_uint count, const cl_event* list, cl_event* result) {
  return recorder().serve(__func__, [&] {
    Recorder& state = recorder();
    cl_context context = state.find(queue, Type::queue).context;
    state.find(kernel, Type::kernel, context);
    const KernelState& own = state.kernels.at(kernel);
    const Range range = range_of(dimensions, offset, global, local);
    const std::vector<KernelNeeds>& provided = state.setup().kernels;
    const auto needs = std::find_if(provided.begin(), provided.end(), [&](const auto& candidate) {
      return candidate.name == own.call.name;
    });
    sustain(vet_launch(own.call, range, needs == provided.end() ? nullptr : &*needs));
    if (needs != provided.end()) {
      note_barred_access(own);
    }
    const auto submit = [&](Flight& /*flight*/, cl_uint waits, const cl_event* after,
                            cl_event* event) {
      state.keep_own_launch(own, range, [&](cl_mem buffer, std::size_t bytes) {
        Bytes content(bytes);
        require_success(driver().clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, bytes,
                                                     content.data(), waits, after, nullptr));
        return content;
      });
      return driver().clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local,
                                             waits, after, event);
    };
    state.enqueue(queue,
                  {.kind = Command::Kind::launch,
                   .accesses = accesses_of(own, context),
                   .kernel = own.call.name,
                   .parameters = buffer_parameters(own),
                   .items = volume(range.global)},
                  {}, {count, list, result}, submit);
  });
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint count, const cl_event* list,
                     cl_event* result) {
  const std::size_t one = 1;
  return clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, &one, count, list, result);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace gpulab::host
