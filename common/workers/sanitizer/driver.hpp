#pragma once

// Programs for OpenCL 1.2 often make their objects with later functions where a driver has them.
// This header must come before any other that includes OpenCL's.
#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS

#include <CL/cl_icd.h>

namespace gpulab::sanitize {

/// The ICD loader, or the next layer.
const cl_icd_dispatch& driver();

/// Returns what the wait does.
inline cl_int wait_and_release(cl_event event) {
  const cl_int ending = driver().clWaitForEvents(1, &event);
  driver().clReleaseEvent(event);
  return ending;
}

/// What a clGet...Info function answers, or zeros.
template <class T, class Query, class Handle>
T ask(Query query, Handle handle, cl_uint what) {
  T value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): the answer may well be a handle.
  query(handle, what, sizeof value, &value, nullptr);
  return value;
}

/// The same for a kernel on a device.
template <class T, class Query>
T ask(Query query, cl_kernel kernel, cl_device_id device, cl_uint what) {
  return ask<T>([&](auto... rest) { query(kernel, rest...); }, device, what);
}

}  // namespace gpulab::sanitize
