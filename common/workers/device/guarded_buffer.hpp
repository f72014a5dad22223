#pragma once

#include "workers/device/device_memory.hpp"

namespace gpulab::device {

/// A buffer between two poisoned zones, which show a write just outside it on any device.
class GuardedBuffer final : public DeviceMemory {
 public:
  GuardedBuffer(const cl::Context& context, cl::CommandQueue queue, const Buffer& initial);

  [[nodiscard]] const cl::Memory& handle() const override { return inner_; }
  [[nodiscard]] Bytes read() const override;
  void write(const Bytes& content) override;
  [[nodiscard]] std::optional<std::int64_t> stray_write() const override;

 private:
  [[nodiscard]] Bytes read_outer(std::size_t offset, std::size_t size) const;

  cl::CommandQueue queue_;
  std::size_t size_;
  Bytes guard_;
  cl::Buffer outer_;
  cl::Buffer inner_;
};

}  // namespace gpulab::device
