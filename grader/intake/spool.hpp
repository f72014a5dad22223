#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/os/descriptor.hpp"

namespace gpulab {

/// A temporary file without a name, so that no worker can open it and no killed run leaves it
/// behind.
class Spool {
 public:
  Spool();

  void append(std::string_view bytes);
  /// From any thread.
  [[nodiscard]] std::string read(std::uint64_t start, std::size_t size) const;

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] int descriptor() const { return file_.number(); }

 private:
  os::Descriptor file_;
  std::uint64_t size_ = 0;
};

}  // namespace gpulab
