#include "workers/device/guarded_buffer.hpp"

#include <algorithm>

namespace gpulab::device {
namespace {

// A multiple of any device's alignment, and more than a whole group of 16-byte cells overruns.
constexpr std::size_t guard_bytes = std::size_t{16} << 10U;

}  // namespace

GuardedBuffer::GuardedBuffer(const cl::Context& context, cl::CommandQueue queue,
                             const Buffer& initial)
    : queue_(std::move(queue)),
      size_(initial.bytes.size()),
      guard_(poison(initial.element, guard_bytes / size_of(initial.element))),
      outer_(context, CL_MEM_READ_WRITE, size_ + 2 * guard_bytes) {
  // Or a kernel that overruns an input and an output alike would copy poison onto the same poison.
  if (initial.read_only) {
    std::rotate(guard_.begin(), guard_.begin() + guard_bytes / 2, guard_.end());
  }
  queue_.enqueueWriteBuffer(outer_, CL_TRUE, 0, guard_bytes, guard_.data());
  queue_.enqueueWriteBuffer(outer_, CL_TRUE, guard_bytes + size_, guard_bytes, guard_.data());
  write(initial.bytes);
  const cl_buffer_region middle{guard_bytes, size_};
  inner_ = outer_.createSubBuffer(CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &middle);
}

Bytes GuardedBuffer::read_outer(std::size_t offset, std::size_t size) const {
  Bytes bytes(size);
  queue_.enqueueReadBuffer(outer_, CL_TRUE, offset, size, bytes.data());
  return bytes;
}

Bytes GuardedBuffer::read() const { return read_outer(guard_bytes, size_); }

void GuardedBuffer::write(const Bytes& content) {
  queue_.enqueueWriteBuffer(outer_, CL_TRUE, guard_bytes, size_, content.data());
}

std::optional<std::int64_t> GuardedBuffer::stray_write() const {
  for (const std::size_t start : {guard_bytes + size_, std::size_t{0}}) {
    const Bytes zone = read_outer(start, guard_bytes);
    const auto changed = std::mismatch(zone.begin(), zone.end(), guard_.begin()).first;
    if (changed != zone.end()) {
      return static_cast<std::int64_t>(start - guard_bytes) + (changed - zone.begin());
    }
  }
  return std::nullopt;
}

}  // namespace gpulab::device
