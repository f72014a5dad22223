// Programs, their builds, and the making of kernels.

#include <cstdio>
#include <cstring>
#include <filesystem>

#include "base/text/text.hpp"
#include "workers/sanitizer/sanitizer.hpp"

namespace gpulab::sanitize {
namespace {

using BuildCallback = void(CL_CALLBACK*)(cl_program, void*);

void adopt_program(cl_program program, cl_context context, std::optional<std::string> text = {}) {
  sanitizer().adopt(program, context, ProgramState{std::move(text), sanitizer().journal.here()});
}

/// So that the simulator's compiler takes the same branch of an #if as the driver's.
std::string version_option(cl_program program) {
  const auto devices =
      ask<std::array<cl_device_id, 64>>(driver().clGetProgramInfo, program, CL_PROGRAM_DEVICES);
  const auto version =
      ask<std::array<char, 1024>>(driver().clGetDeviceInfo, devices.front(), CL_DEVICE_VERSION);
  unsigned major = 1;
  unsigned minor = 2;
  std::sscanf(version.data(), "OpenCL %u.%u", &major, &minor);
  return "-D__OPENCL_VERSION__=" + std::to_string(100 * major + 10 * minor) + " ";
}

Unit unit_of(cl_program program, const ProgramState& state, const char* options) {
  std::error_code folder_is_gone;
  return {state.text.value_or(""), version_option(program) + (options == nullptr ? "" : options),
          std::filesystem::current_path(folder_is_gone)};
}

/// Null for a program whose source is not known.
ProgramState* with_source(cl_program program) {
  ProgramState* state = sanitizer().state_of<ProgramState>(program);
  return state != nullptr && state->text ? state : nullptr;
}

/// The program's callback comes last, so that the kernels which it makes are known.
cl_int after_build(cl_int code, cl_program program, BuildCallback notify, void* user_data) {
  const bool has_built = code == CL_SUCCESS || code == CL_BUILD_PROGRAM_FAILURE ||
                         code == CL_COMPILE_PROGRAM_FAILURE || code == CL_LINK_PROGRAM_FAILURE;
  if (notify != nullptr && has_built) {
    notify(program, user_data);
  }
  return code;
}

void require_callback_for(const void* user_data, BuildCallback notify) {
  require_success(notify == nullptr && user_data != nullptr ? CL_INVALID_VALUE : CL_SUCCESS);
}

/// Null unless the sources of all the parts are known.
std::shared_ptr<Executable> linked_from(std::span<const cl_program> parts) {
  auto whole = std::make_shared<Executable>();
  for (cl_program program : parts) {
    const ProgramState* part = sanitizer().state_of<ProgramState>(program);
    if (part == nullptr || !part->executable) {
      return nullptr;
    }
    std::ranges::copy(part->executable->units, std::back_inserter(whole->units));
    whole->site = part->site;
  }
  return whole;
}

void adopt_kernel(cl_kernel kernel, cl_program program) {
  std::string name;
  std::size_t bytes = 0;
  driver().clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, 0, nullptr, &bytes);
  name.resize(bytes);
  driver().clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, bytes, name.data(), nullptr);
  name.resize(std::strlen(name.c_str()));
  const ProgramState* owner = sanitizer().state_of<ProgramState>(program);
  sanitizer().adopt(kernel, ask<cl_context>(driver().clGetKernelInfo, kernel, CL_KERNEL_CONTEXT),
                    KernelState{name, owner == nullptr ? nullptr : owner->executable});
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts,
                                     const size_t* lengths, cl_int* error) {
  return serve_creation(
      __func__, error,
      [&](cl_int* code) {
        return driver().clCreateProgramWithSource(context, count, texts, lengths, code);
      },
      [&](cl_program program) {
        std::string text;
        for (cl_uint part = 0; part < count; ++part) {
          // Many programs count the closing zero in a length.
          const bool has_length = lengths != nullptr && lengths[part] != 0;
          text.append(texts[part],
                      has_length ? strnlen(texts[part], lengths[part]) : std::strlen(texts[part]));
        }
        adopt_program(program, context, text);
      });
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                                     const size_t* lengths, const unsigned char** binaries,
                                     cl_int* statuses, cl_int* error) {
  return serve_creation(
      __func__, error,
      [&](cl_int* code) {
        return driver().clCreateProgramWithBinary(context, count, devices, lengths, binaries,
                                                  statuses, code);
      },
      [&](cl_program program) { adopt_program(program, context); });
}

cl_program clCreateProgramWithBuiltInKernels(cl_context context, cl_uint count,
                                             const cl_device_id* devices, const char* names,
                                             cl_int* error) {
  return serve_creation(
      __func__, error,
      [&](cl_int* code) {
        return driver().clCreateProgramWithBuiltInKernels(context, count, devices, names, code);
      },
      [&](cl_program program) { adopt_program(program, context); });
}

cl_program clCreateProgramWithIL(cl_context context, const void* binary, size_t bytes,
                                 cl_int* error) {
  return serve_creation(
      __func__, error,
      [&](cl_int* code) { return driver().clCreateProgramWithIL(context, binary, bytes, code); },
      [&](cl_program program) { adopt_program(program, context); });
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, BuildCallback notify, void* user_data) {
  const cl_int code = sanitizer().serve(__func__, [&] {
    require_callback_for(user_data, notify);
    require_success(driver().clBuildProgram(program, count, devices, options, nullptr, nullptr));
    if (ProgramState* state = with_source(program)) {
      state->executable = std::make_shared<Executable>(
          Executable{{unit_of(program, *state, options)}, state->site});
      // Now, since its headers may be gone by the first launch.
      sanitizer().simulator.compile(state->executable);
    }
  });
  return after_build(code, program, notify, user_data);
}

cl_int clCompileProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                        const char* options, cl_uint header_count, const cl_program* headers,
                        const char** names, BuildCallback notify, void* user_data) {
  const cl_int code = sanitizer().serve(__func__, [&] {
    require_callback_for(user_data, notify);
    require_success(driver().clCompileProgram(program, count, devices, options, header_count,
                                              headers, names, nullptr, nullptr));
    if (ProgramState* state = with_source(program)) {
      Unit unit = unit_of(program, *state, options);
      for (cl_uint index = 0; index < header_count; ++index) {
        if (const ProgramState* header = with_source(headers[index])) {
          unit.headers.emplace(names[index], header->text.value_or(""));
        }
      }
      state->executable = std::make_shared<Executable>(Executable{{unit}, state->site});
    }
  });
  return after_build(code, program, notify, user_data);
}

cl_program clLinkProgram(cl_context context, cl_uint count, const cl_device_id* devices,
                         const char* options, cl_uint part_count, const cl_program* parts,
                         BuildCallback notify, void* user_data, cl_int* error) {
  cl_program program = nullptr;
  const cl_int code = sanitizer().serve(__func__, [&] {
    require_callback_for(user_data, notify);
    cl_int outcome = CL_SUCCESS;
    program = driver().clLinkProgram(context, count, devices, options, part_count, parts, nullptr,
                                     nullptr, &outcome);
    // A link that fails may still give a program, for its log.
    if (program != nullptr) {
      adopt_program(program, context);
    }
    require_success(outcome);
    const std::shared_ptr<Executable> whole = linked_from({parts, part_count});
    sanitizer().state_of<ProgramState>(program)->executable = whole;
    if (whole && (options == nullptr || !contains(options, "-create-library"))) {
      sanitizer().simulator.compile(whole);
    }
  });
  if (error != nullptr) {
    *error = code;
  }
  after_build(code, program, notify, user_data);
  return program;
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* error) {
  return serve_creation(
      __func__, error, [&](cl_int* code) { return driver().clCreateKernel(program, name, code); },
      [&](cl_kernel kernel) { adopt_kernel(kernel, program); });
}

cl_int clCreateKernelsInProgram(cl_program program, cl_uint room, cl_kernel* kernels,
                                cl_uint* count) {
  return sanitizer().serve(__func__, [&] {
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

cl_kernel clCloneKernel(cl_kernel original, cl_int* error) {
  const Object* known = nullptr;
  return serve_creation(
      __func__, error,
      [&](cl_int* code) {
        known = sanitizer().find<KernelState>(original);
        return driver().clCloneKernel(original, code);
      },
      [&](cl_kernel kernel) {
        if (known != nullptr) {
          sanitizer().adopt(kernel, known->context, std::get<KernelState>(known->state));
        }
      });
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace gpulab::sanitize
