// Contexts, queues and samplers, and the doors to parts of OpenCL that the sanitizer cannot follow.

#include <fmt/core.h>

#include "workers/sanitizer/sanitizer.hpp"

namespace gpulab::sanitize {
namespace {

using ContextCallback = void(CL_CALLBACK*)(const char*, const void*, size_t, void*);

void adopt_context(cl_context context, const cl_context_properties* properties) {
  sanitizer().adopt(context, context, ContextState{});
  for (; properties != nullptr && *properties != 0; properties += 2) {
    if (*properties != CL_CONTEXT_PLATFORM) {
      sanitizer().lose_track("a context is shared with another interface, such as OpenGL");
    }
  }
}

/// To look for a device that is not there is no fault, so a failure is not reported.
template <class Create>
cl_context serve_context(const cl_context_properties* properties, cl_int* error, Create create) {
  cl_int code = CL_SUCCESS;
  cl_context context = create(&code);
  sanitizer().serve("", [&] {
    sanitizer().forget(context);
    if (code == CL_SUCCESS) {
      adopt_context(context, properties);
    }
  });
  if (error != nullptr) {
    *error = code;
  }
  return context;
}

void adopt_queue(cl_command_queue queue) {
  const auto query = driver().clGetCommandQueueInfo;
  const auto properties = ask<cl_command_queue_properties>(query, queue, CL_QUEUE_PROPERTIES);
  sanitizer().adopt(queue, ask<cl_context>(query, queue, CL_QUEUE_CONTEXT),
                    QueueState{ask<cl_device_id>(query, queue, CL_QUEUE_DEVICE),
                               (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0});
}

void adopt_sampler(cl_sampler sampler) {
  const auto query = driver().clGetSamplerInfo;
  const auto fact = [&](cl_sampler_info what) { return ask<cl_uint>(query, sampler, what); };
  // Both interfaces list the ways of addressing in the same order.
  const std::uint32_t bits =
      (fact(CL_SAMPLER_NORMALIZED_COORDS) == CL_FALSE ? 0 : Sampler::normalised) |
      (fact(CL_SAMPLER_ADDRESSING_MODE) - CL_ADDRESS_NONE) * Sampler::clamp_to_edge |
      (fact(CL_SAMPLER_FILTER_MODE) == CL_FILTER_LINEAR ? Sampler::linear : Sampler::nearest);
  sanitizer().adopt(sampler, ask<cl_context>(query, sampler, CL_SAMPLER_CONTEXT),
                    SamplerState{{bits}});
}

void* note_extension(const char* name, void* function) {
  // The loader asks for its own, and programs for some that only answer questions.
  const std::string_view text = name == nullptr ? "" : name;
  if (function != nullptr && (text.starts_with("clEnqueue") || text.starts_with("clCreate"))) {
    sanitizer().serve("", [&] {
      sanitizer().lose_track(fmt::format("the program asks for the extension {}", text));
    });
  }
  return function;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

cl_context clCreateContext(const cl_context_properties* properties, cl_uint count,
                           const cl_device_id* devices, ContextCallback notify, void* user_data,
                           cl_int* error) {
  return serve_context(properties, error, [&](cl_int* code) {
    return driver().clCreateContext(properties, count, devices, notify, user_data, code);
  });
}

cl_context clCreateContextFromType(const cl_context_properties* properties, cl_device_type type,
                                   ContextCallback notify, void* user_data, cl_int* error) {
  return serve_context(properties, error, [&](cl_int* code) {
    return driver().clCreateContextFromType(properties, type, notify, user_data, code);
  });
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int* error) {
  return serve_creation(
      __func__, error,
      [&](cl_int* code) {
        return driver().clCreateCommandQueue(context, device, properties, code);
      },
      adopt_queue);
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties* properties,
                                                    cl_int* error) {
  return serve_creation(
      __func__, error,
      [&](cl_int* code) {
        return driver().clCreateCommandQueueWithProperties(context, device, properties, code);
      },
      adopt_queue);
}

cl_sampler clCreateSampler(cl_context context, cl_bool normalised, cl_addressing_mode addressing,
                           cl_filter_mode filter, cl_int* error) {
  return serve_creation(
      __func__, error,
      [&](cl_int* code) {
        return driver().clCreateSampler(context, normalised, addressing, filter, code);
      },
      adopt_sampler);
}

cl_sampler clCreateSamplerWithProperties(cl_context context,
                                         const cl_sampler_properties* properties, cl_int* error) {
  return serve_creation(
      __func__, error,
      [&](cl_int* code) {
        return driver().clCreateSamplerWithProperties(context, properties, code);
      },
      adopt_sampler);
}

void* clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t bytes, cl_uint alignment) {
  sanitizer().serve(__func__,
                    [] { sanitizer().lose_track("the program uses shared virtual memory"); });
  return driver().clSVMAlloc(context, flags, bytes, alignment);
}

cl_mem clCreatePipe(cl_context context, cl_mem_flags flags, cl_uint packet_bytes, cl_uint packets,
                    const cl_pipe_properties* properties, cl_int* error) {
  sanitizer().serve(__func__, [] { sanitizer().lose_track("the program uses pipes"); });
  return driver().clCreatePipe(context, flags, packet_bytes, packets, properties, error);
}

void* clGetExtensionFunctionAddress(const char* name) {
  return note_extension(name, driver().clGetExtensionFunctionAddress(name));
}

void* clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char* name) {
  return note_extension(name, driver().clGetExtensionFunctionAddressForPlatform(platform, name));
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace gpulab::sanitize
