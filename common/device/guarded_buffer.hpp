#pragma once

#include <optional>

#include "device/opencl.hpp"
#include "exercise/plan.hpp"

namespace gpulab::device {

/// A buffer between two poisoned zones, which show a write just outside it on any device.
class GuardedBuffer {
 public:
  GuardedBuffer(const cl::Context& context, cl::CommandQueue queue, const Buffer& initial);

  [[nodiscard]] const cl::Buffer& handle() const { return inner_; }
  [[nodiscard]] Bytes read() const;
  void write(const Bytes& content);
  /// The offset from the buffer's start of a changed byte in a guard zone.
  [[nodiscard]] std::optional<std::int64_t> stray_write() const;

 private:
  [[nodiscard]] Bytes read_outer(std::size_t offset, std::size_t size) const;

  cl::CommandQueue queue_;
  std::size_t size_;
  Bytes guard_;
  cl::Buffer outer_;
  cl::Buffer inner_;
};

}  // namespace gpulab::device
