#pragma once

#include <execinfo.h>

#include <array>
#include <cstdint>
#include <vector>

namespace gpulab::host {

/// The calls under way in this thread that lie between two addresses. It allocates nothing, so a
/// signal handler may take one.
class StackTrace {
 public:
  StackTrace(std::uintptr_t begin, std::uintptr_t end) {
    std::array<void*, deepest> frames{};
    const auto depth = static_cast<std::size_t>(backtrace(frames.data(), deepest));
    for (std::size_t index = 0; index < depth; ++index) {
      const auto address = reinterpret_cast<std::uintptr_t>(frames[index]);
      if (address > begin && address < end) {
        // A return address may already belong to the next line.
        offsets_[count_++] = address - begin - 1;
      }
    }
  }

  [[nodiscard]] const std::uintptr_t* data() const { return offsets_.data(); }
  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] std::vector<std::uintptr_t> offsets() const { return {data(), data() + count_}; }

 private:
  static constexpr int deepest = 48;

  std::array<std::uintptr_t, deepest> offsets_{};
  std::size_t count_ = 0;
};

}  // namespace gpulab::host
