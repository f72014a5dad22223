#include "protocol/serve.hpp"

#include <cstdio>
#include <cstdlib>
#include <exception>

#include "os/child.hpp"
#include "protocol/wire.hpp"

namespace gpulab {

Job receive_job() { return decode_job(os::read_standard_input()); }

void send(const Reply& reply) {
  // What the kernel printed must survive a crash in the next run.
  std::fflush(stdout);
  os::write_to_parent(encode(reply));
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
