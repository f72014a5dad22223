#include "protocol/serve.hpp"

#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <stdexcept>

#include "base/os/child.hpp"
#include "protocol/wire.hpp"

namespace gpulab {

Job receive_job() {
  return read_job([](void* bytes, std::size_t count) {
    if (count > 0 && std::fread(bytes, 1, count, stdin) != count) {
      throw std::runtime_error("the job is cut short");
    }
  });
}

void send(const Reply& reply) {
  // What the kernel printed must survive a crash in the next run.
  std::fflush(stdout);
  // A reply goes in several parts, and no other thread's may come between them.
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  write_reply(reply, os::write_to_parent);
}

void serve(const std::function<void()>& body) {
  os::bind_to_parent();
  try {
    body();
    send(Completed{});
  } catch (const std::exception& error) {
    send(Failed{error.what()});
  }
  // Drivers take long to shut down, and some crash while they do.
  std::_Exit(EXIT_SUCCESS);
}

}  // namespace gpulab
