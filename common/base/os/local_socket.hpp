#pragma once

#include "base/os/files.hpp"

// Sockets with a path, between the processes of this machine. A program that is started inherits
// none of them. All here throws `std::runtime_error` if it fails.

namespace gpulab::os {

// These return a descriptor, which the caller must close.
int listen_at(const Path& path);
int accept_from(int listener);
int connect_to(const Path& path);

/// Raises no SIGPIPE if the other end is gone.
void send_all(int socket, const void* bytes, std::size_t count);
void receive_all(int socket, void* bytes, std::size_t count);

/// The places in `descriptors` of those that can be read, after a wait for the first of them.
std::vector<std::size_t> wait_for_input(const std::vector<int>& descriptors, int most_milliseconds);

}  // namespace gpulab::os
