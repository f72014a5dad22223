#pragma once

#include <string>
#include <string_view>

namespace gpulab::os {

/// Throws `std::system_error` for the current `errno`.
[[noreturn]] void throw_errno(const std::string& doing);

/// Owns a file descriptor.
class Descriptor {
 public:
  /// Takes the result of the call that opened it, and throws if that failed.
  Descriptor(int number, const std::string& doing);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  [[nodiscard]] int number() const { return number_; }
  void close();

 private:
  int number_;
};

std::string read_up_to(int descriptor, std::size_t most_bytes);
void write_all(int descriptor, std::string_view bytes);

}  // namespace gpulab::os
