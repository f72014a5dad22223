#include "grader/intake/spool.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

namespace gpulab {
namespace {

int open_nameless_file() {
  std::string name = std::filesystem::temp_directory_path() / "gpulab-XXXXXX";
  const int number = mkostemp(name.data(), O_CLOEXEC);
  if (number >= 0) {
    unlink(name.c_str());
  }
  return number;
}

}  // namespace

Spool::Spool() : file_(open_nameless_file(), "cannot make a temporary file") {}

void Spool::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written =
        pwrite(file_.number(), bytes.data(), bytes.size(), static_cast<off_t>(size_));
    if (written < 0) {
      os::throw_errno("cannot write a temporary file");
    }
    size_ += static_cast<std::uint64_t>(written);
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

std::string Spool::read(std::uint64_t start, std::size_t size) const {
  std::string bytes(size, '\0');
  if (pread(file_.number(), bytes.data(), size, static_cast<off_t>(start)) !=
      static_cast<ssize_t>(size)) {
    os::throw_errno("cannot read a temporary file");
  }
  return bytes;
}

}  // namespace gpulab
