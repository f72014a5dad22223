#pragma once

#include <cstddef>
#include <exception>
#include <string>

// A peer is a library of its own with one C function, so that the benchmark builds and runs without
// it, and nvcc can compile one on another machine.

extern "C" {

struct PeerTask {
  /// The exercise, such as "fast_sum".
  const char* job;
  /// A cl_device_id.
  void* device;
  const void* input;
  std::size_t input_bytes;
  void* output;
  std::size_t output_bytes;
  /// The benchmark's clock. It calls `prepare`, untimed, and then `run`, several times over. Both
  /// must wait for the device.
  double (*time)(void (*prepare)(void*), void (*run)(void*), void* state);
  /// Stays 0 if the peer has nothing for this job.
  double milliseconds;
};

/// Returns an error message, or null.
const char* gpulab_run_peer(PeerTask* task);
}

template <typename Prepare, typename Run>
void time_peer(PeerTask& task, Prepare prepare, Run run) {
  struct Both {
    Prepare prepare;
    Run run;
  } both{prepare, run};
  task.milliseconds = task.time([](void* state) { static_cast<Both*>(state)->prepare(); },
                                [](void* state) { static_cast<Both*>(state)->run(); }, &both);
}

/// No exception may cross the C interface.
inline const char* error_of(void (*run)(PeerTask&), PeerTask& task) {
  static std::string message;
  try {
    run(task);
    return nullptr;
  } catch (const std::exception& error) {
    message = error.what();
    return message.c_str();
  }
}
