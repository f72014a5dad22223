#include "workers/sanitizer/device_memory.hpp"

#include "workers/sanitizer/sanitizer.hpp"

namespace gpulab::sanitize {
namespace {

/// A buffer that the host can read and write, with the bytes of a memory object: that object
/// itself if it is one, else a copy.
class PlainBuffer {
 public:
  PlainBuffer(cl_command_queue queue, const Object& memory)
      : queue_(queue),
        state_(std::get<MemoryState>(memory.state)),
        original_(static_cast<cl_mem>(memory.handle)),
        handle_(original_) {
    constexpr cl_mem_flags barring =
        CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY;
    if (state_.is_image() || (state_.flags & barring) != 0) {
      cl_int code = CL_SUCCESS;
      copy_.reset(driver().clCreateBuffer(memory.context, CL_MEM_READ_WRITE, state_.bytes(),
                                          nullptr, &code));
      require_success(code);
      handle_ = copy_.get();
      copy(original_, handle_);
    }
  }

  [[nodiscard]] cl_mem handle() const { return handle_; }
  void put_back() const {
    if (copy_) {
      copy(handle_, original_);
    }
  }

 private:
  struct Release {
    void operator()(cl_mem buffer) const { driver().clReleaseMemObject(buffer); }
  };

  void copy(cl_mem from, cl_mem to) const {
    const Triple origin{};
    const std::size_t* size = state_.image.size.data();
    cl_event event = nullptr;
    if (!state_.is_image()) {
      require_success(
          driver().clEnqueueCopyBuffer(queue_, from, to, 0, 0, state_.bytes(), 0, nullptr, &event));
    } else if (from == original_) {
      require_success(driver().clEnqueueCopyImageToBuffer(queue_, from, to, origin.data(), size, 0,
                                                          0, nullptr, &event));
    } else {
      require_success(driver().clEnqueueCopyBufferToImage(queue_, from, to, 0, origin.data(), size,
                                                          0, nullptr, &event));
    }
    require_success(wait_and_release(event));
  }

  cl_command_queue queue_;
  const MemoryState& state_;
  cl_mem original_;
  cl_mem handle_;
  std::unique_ptr<std::remove_pointer_t<cl_mem>, Release> copy_;
};

}  // namespace

Bytes fetch(cl_command_queue queue, const Object& memory) {
  Bytes bytes(std::get<MemoryState>(memory.state).bytes());
  require_success(driver().clEnqueueReadBuffer(queue, PlainBuffer(queue, memory).handle(), CL_TRUE,
                                               0, bytes.size(), bytes.data(), 0, nullptr, nullptr));
  return bytes;
}

void store(cl_command_queue queue, const Object& memory, std::size_t offset, const Bytes& bytes) {
  const PlainBuffer buffer(queue, memory);
  require_success(driver().clEnqueueWriteBuffer(queue, buffer.handle(), CL_TRUE, offset,
                                                bytes.size(), bytes.data(), 0, nullptr, nullptr));
  // A blocking write promises only that its bytes were taken.
  require_success(driver().clFinish(queue));
  buffer.put_back();
}

}  // namespace gpulab::sanitize
