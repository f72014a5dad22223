#include "base/os/descriptor.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

namespace gpulab::os {

void throw_errno(const std::string& doing) {
  throw std::system_error(errno, std::generic_category(), doing);
}

Descriptor::Descriptor(int number, const std::string& doing) : number_(number) {
  if (number < 0) {
    throw_errno(doing);
  }
}

void Descriptor::close() {
  if (number_ >= 0) {
    ::close(number_);
  }
  number_ = -1;
}

std::string read_up_to(int descriptor, std::size_t most_bytes) {
  std::string bytes;
  struct stat status {};
  if (fstat(descriptor, &status) == 0) {
    bytes.reserve(std::min(most_bytes, static_cast<std::size_t>(status.st_size)));
  }
  std::array<char, 65536> chunk{};
  while (bytes.size() < most_bytes) {
    const ssize_t got =
        read(descriptor, chunk.data(), std::min(chunk.size(), most_bytes - bytes.size()));
    if (got == 0) {
      break;
    }
    if (got > 0) {
      bytes.append(chunk.data(), static_cast<std::size_t>(got));
    } else if (errno != EINTR) {
      throw_errno("cannot read");
    }
  }
  return bytes;
}

void write_all(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      throw_errno("cannot write");
    }
  }
}

}  // namespace gpulab::os
