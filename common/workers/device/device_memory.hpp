#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "exercise/plan.hpp"
#include "workers/opencl/opencl.hpp"

namespace gpulab::device {

/// One of a plan's buffers on a device.
class DeviceMemory {
 public:
  virtual ~DeviceMemory() = default;

  [[nodiscard]] virtual const cl::Memory& handle() const = 0;
  [[nodiscard]] virtual Bytes read() const = 0;
  virtual void write(const Bytes& content) = 0;
  /// The offset from its start of a changed byte just outside it.
  [[nodiscard]] virtual std::optional<std::int64_t> stray_write() const = 0;
};

/// In the order of the plan's buffers.
using PlanMemory = std::vector<std::unique_ptr<DeviceMemory>>;

}  // namespace gpulab::device
