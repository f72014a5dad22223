// Compiled ahead of every host answer, and precompiled once for all of them.

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "workers/host/answer/call.hpp"

namespace gpulab::host {

/// Makes the argument for a parameter of type `T`, in its member `value`.
template <class T>
struct Supply;

template <>
struct Supply<const cl::Device&> {
  explicit Supply(Call& call) : value(call.devices().front(), true) {}
  cl::Device value;
};

template <>
struct Supply<const std::vector<cl::Device>&> {
  explicit Supply(Call& call) {
    for (cl_device_id device : call.devices()) {
      value.emplace_back(device, true);
    }
  }
  std::vector<cl::Device> value;
};

template <>
struct Supply<cl::Device&> {
  explicit Supply(Call& call) : call(call) {}
  ~Supply() { call.choose(value()); }
  Call& call;
  cl::Device value;
};

template <>
struct Supply<const cl::Context&> {
  explicit Supply(Call& call) : value(call.context(), true) {}
  cl::Context value;
};

template <>
struct Supply<const cl::Program&> {
  explicit Supply(Call& call) : value(call.program(), true) {}
  cl::Program value;
};

template <>
struct Supply<const std::string&> {
  explicit Supply(Call& call) : value(call.source()) {}
  const std::string& value;
};

template <>
struct Supply<cl_uint> {
  explicit Supply(Call& call) : value(call.next_uint()) {}
  cl_uint value;
};

template <>
struct Supply<cl_ulong&> {
  explicit Supply(Call& call) : value(call.nanoseconds()) {}
  cl_ulong& value;
};

template <>
struct Supply<std::vector<cl_uint>&> {
  explicit Supply(Call& call) : value(call.next_uints()) {}
  std::vector<cl_uint>& value;
};

template <>
struct Supply<std::vector<float>&> {
  explicit Supply(Call& call) : value(call.next_floats()) {}
  std::vector<float>& value;
};

template <class T>
struct Supply<const std::vector<T>&> : Supply<std::vector<T>&> {
  using Supply<std::vector<T>&>::Supply;
};

/// A constructor, since only braces fix the order in which arguments are made.
template <class... Parameters>
struct Invocation {
  Invocation(void (*function)(Parameters...), Supply<Parameters>&&... supplies) {
    function(supplies.value...);
  }
};

template <class... Parameters>
void enter(Call& call, void (*function)(Parameters...)) {
  try {
    Invocation<Parameters...>{function, Supply<Parameters>(call)...};
  } catch (const cl::Error& error) {
    call.fail(error.what(), error.err());
  }
}

}  // namespace gpulab::host
