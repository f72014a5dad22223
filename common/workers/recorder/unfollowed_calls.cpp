// What the record cannot follow is refused, since a verdict on the rest could be false.

#include <fmt/core.h>

#include "workers/recorder/recorder.hpp"

namespace gpulab::host {
namespace {

cl_int disallow(const char* function, const char* instead) {
  return recorder().serve(function, [&] {
    throw Refusal{CL_INVALID_OPERATION,
                  {Incident::Kind::forbidden, fmt::format("this lab does not allow {}", function),
                   fmt::format("The checker cannot follow it. Use {} instead.", instead)}};
  });
}

std::nullptr_t disallow(const char* function, const char* instead, cl_int* error) {
  const cl_int code = disallow(function, instead);
  if (error != nullptr) {
    *error = code;
  }
  return nullptr;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

cl_event clCreateUserEvent(cl_context, cl_int* error) {
  return disallow(__func__, "the events of commands", error);
}

cl_int clSetEventCallback(cl_event, cl_int, void(CL_CALLBACK*)(cl_event, cl_int, void*), void*) {
  return disallow(__func__, "a wait for the event");
}

cl_mem clCreateImage(cl_context, cl_mem_flags, const cl_image_format*, const cl_image_desc*, void*,
                     cl_int* error) {
  return disallow(__func__, "a buffer", error);
}

cl_int clEnqueueReadBufferRect(cl_command_queue, cl_mem, cl_bool, const size_t*, const size_t*,
                               const size_t*, size_t, size_t, size_t, size_t, void*, cl_uint,
                               const cl_event*, cl_event*) {
  return disallow(__func__, "a plain read");
}

cl_int clEnqueueWriteBufferRect(cl_command_queue, cl_mem, cl_bool, const size_t*, const size_t*,
                                const size_t*, size_t, size_t, size_t, size_t, const void*, cl_uint,
                                const cl_event*, cl_event*) {
  return disallow(__func__, "a plain write");
}

cl_int clEnqueueCopyBufferRect(cl_command_queue, cl_mem, cl_mem, const size_t*, const size_t*,
                               const size_t*, size_t, size_t, size_t, size_t, cl_uint,
                               const cl_event*, cl_event*) {
  return disallow(__func__, "a plain copy");
}

cl_int clEnqueueNativeKernel(cl_command_queue, void(CL_CALLBACK*)(void*), void*, size_t, cl_uint,
                             const cl_mem*, const void**, cl_uint, const cl_event*, cl_event*) {
  return disallow(__func__, "a kernel in OpenCL C");
}

cl_program clLinkProgram(cl_context, cl_uint, const cl_device_id*, const char*, cl_uint,
                         const cl_program*, void(CL_CALLBACK*)(cl_program, void*), void*,
                         cl_int* error) {
  return disallow(__func__, "clBuildProgram", error);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace gpulab::host
