#pragma once

#include "workers/device/device_memory.hpp"

namespace gpulab::device {

/// A buffer with an `ImageFormat`. The driver lays it out, so it can have no guard zones.
class DeviceImage final : public DeviceMemory {
 public:
  DeviceImage(const cl::Context& context, cl::CommandQueue queue, const Buffer& initial);

  [[nodiscard]] const cl::Memory& handle() const override { return image_; }
  [[nodiscard]] Bytes read() const override;
  void write(const Bytes& content) override;
  [[nodiscard]] std::optional<std::int64_t> stray_write() const override { return std::nullopt; }

 private:
  cl::CommandQueue queue_;
  Triple size_;
  std::size_t bytes_;
  /// Holds the pixels of an `image1d_buffer_t`.
  cl::Buffer storage_;
  /// The C++ bindings have no type for an image of any kind that a variable could have.
  cl::Memory image_;
};

/// From an `Argument::Kind::sampler`.
cl::Sampler make_sampler(const cl::Context& context, const Argument& argument);

}  // namespace gpulab::device
