#pragma once

#include <CL/cl.h>

#include <string>
#include <vector>

namespace gpulab::host {

/// The compiled answer's `void (Call&)`.
constexpr const char* entry_symbol = "gpulab_enter";

/// One case, as the worker offers it to the code that is compiled with the answer. The `next`
/// functions take the arguments of the case's launch in turn.
class Call {
 public:
  [[nodiscard]] virtual const std::vector<cl_device_id>& devices() const = 0;
  [[nodiscard]] virtual cl_context context() const = 0;
  [[nodiscard]] virtual cl_program program() const = 0;
  [[nodiscard]] virtual const std::string& source() const = 0;
  virtual std::vector<cl_uint>& next_uints() = 0;
  virtual std::vector<float>& next_floats() = 0;
  virtual cl_uint next_uint() = 0;
  virtual cl_ulong& nanoseconds() = 0;
  virtual void choose(cl_device_id device) = 0;
  /// What a `cl::Error` says, since only the answer's side knows that class.
  virtual void fail(const char* function, cl_int error) = 0;

 protected:
  ~Call() = default;
};

}  // namespace gpulab::host
