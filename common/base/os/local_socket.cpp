#include "base/os/local_socket.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <stdexcept>

#include "base/os/descriptor.hpp"

namespace gpulab::os {
namespace {

/// `attach` binds or connects the socket.
template <class Attach>
int socket_at(const Path& path, Attach attach) {
  sockaddr_un address{AF_UNIX, {}};
  if (path.native().size() >= sizeof address.sun_path) {
    throw std::runtime_error(path.string() +
                             " is too long for a socket. Set TMPDIR to a shorter path.");
  }
  path.native().copy(address.sun_path, sizeof address.sun_path);
  const int number = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
  if (number < 0 || !attach(number, reinterpret_cast<const sockaddr*>(&address), sizeof address)) {
    const int cause = errno;
    close(number);
    errno = cause;
    throw_errno("cannot use the socket " + path.string());
  }
  return number;
}

}  // namespace

int listen_at(const Path& path) {
  return socket_at(path, [](int number, const sockaddr* address, socklen_t size) {
    return bind(number, address, size) == 0 && listen(number, SOMAXCONN) == 0;
  });
}

int accept_from(int listener) {
  const int number = accept4(listener, nullptr, nullptr, SOCK_CLOEXEC);
  if (number < 0) {
    throw_errno("cannot accept a connection");
  }
  return number;
}

int connect_to(const Path& path) {
  return socket_at(path, [](int number, const sockaddr* address, socklen_t size) {
    return connect(number, address, size) == 0;
  });
}

void send_all(int socket, const void* bytes, std::size_t count) {
  for (std::size_t done = 0; done < count;) {
    const ssize_t sent =
        send(socket, static_cast<const char*>(bytes) + done, count - done, MSG_NOSIGNAL);
    if (sent >= 0) {
      done += static_cast<std::size_t>(sent);
    } else if (errno != EINTR) {
      throw_errno("cannot send");
    }
  }
}

void receive_all(int socket, void* bytes, std::size_t count) {
  for (std::size_t done = 0; done < count;) {
    const ssize_t got = recv(socket, static_cast<char*>(bytes) + done, count - done, MSG_WAITALL);
    if (got > 0) {
      done += static_cast<std::size_t>(got);
    } else if (got == 0) {
      throw std::runtime_error("the connection is closed");
    } else if (errno != EINTR) {
      throw_errno("cannot receive");
    }
  }
}

std::vector<std::size_t> wait_for_input(const std::vector<int>& descriptors,
                                        int most_milliseconds) {
  std::vector<pollfd> watched;
  watched.reserve(descriptors.size());
  for (const int descriptor : descriptors) {
    watched.push_back({descriptor, POLLIN, 0});
  }
  if (poll(watched.data(), watched.size(), most_milliseconds) < 0 && errno != EINTR) {
    throw_errno("cannot wait for input");
  }
  std::vector<std::size_t> ready;
  for (std::size_t place = 0; place < watched.size(); ++place) {
    if (watched[place].revents != 0) {
      ready.push_back(place);
    }
  }
  return ready;
}

}  // namespace gpulab::os
