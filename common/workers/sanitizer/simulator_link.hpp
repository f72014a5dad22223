#pragma once

#include <functional>

#include "workers/sanitizer/journal.hpp"
#include "workers/sanitizer/objects.hpp"

namespace gpulab::sanitize {

/// The way to the simulator, which is a process of its own: a driver such as PoCL brings another
/// LLVM into this one. If the simulator ends, the next call gets a new one.
class SimulatorLink {
 public:
  SimulatorLink(std::string socket, Journal& journal)
      : socket_(std::move(socket)), journal_(journal) {}

  /// Fills in its kernels or its obstacle, unless the simulator has it already.
  void compile(const std::shared_ptr<Executable>& executable);

  struct Result : Simulated {
    /// For the changed extent of each buffer: its bytes, and which of them are still unset.
    std::vector<std::pair<Bytes, Bytes>> changes{};
  };
  /// `send_buffers` sends the frames that follow the request.
  Result simulate(const Simulate& request, const std::function<void(const Channel&)>& send_buffers);

 private:
  const Channel& channel();
  void disconnect();

  std::string socket_;
  Journal& journal_;
  std::optional<Channel> channel_;
  std::size_t program_count_ = 0;
  /// What the simulator holds.
  std::map<std::size_t, std::weak_ptr<Executable>> compiled_;
};

}  // namespace gpulab::sanitize
