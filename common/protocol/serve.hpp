#pragma once

#include <functional>

#include "protocol/messages.hpp"

// The worker's side of the protocol.

namespace gpulab {

Job receive_job();
void send(const Reply& reply);

/// Runs a worker's body and ends the process, with `Completed` or with what went wrong.
[[noreturn]] void serve(const std::function<void()>& body);

}  // namespace gpulab
