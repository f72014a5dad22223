#pragma once

#include <optional>
#include <span>

#include "base/os/descriptor.hpp"
#include "protocol/sanitize/messages.hpp"

namespace gpulab::sanitize {

/// One end of a socket that carries messages and frames of raw bytes. All here throws
/// `std::runtime_error` if the other end is gone.
class Channel {
 public:
  /// Takes the descriptor over.
  explicit Channel(int socket) : socket_(socket, "cannot connect") {}

  [[nodiscard]] int descriptor() const { return socket_.number(); }

  void send(const Message& message) const;
  void send_frame(std::span<const std::uint8_t> bytes) const;
  [[nodiscard]] Message receive() const;
  [[nodiscard]] Bytes receive_frame() const;

 private:
  os::Descriptor socket_;
};

}  // namespace gpulab::sanitize
