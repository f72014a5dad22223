#pragma once

#include "workers/sanitizer/journal.hpp"

namespace gpulab::sanitize {

/// Non-blocking writes since the host last waited for anything. A driver may fetch their bytes at
/// any time, so the host must leave them alone.
class PendingWrites {
 public:
  explicit PendingWrites(Journal& journal) : journal_(journal) {}

  void add(const void* source, std::size_t bytes);
  /// Reports those whose source has changed, and forgets all. For before the host waits, and before
  /// any command that may change the host's memory.
  void settle();

 private:
  struct Write {
    const void* source = nullptr;
    /// The first of its bytes.
    Bytes sample;
    host::Site site;
  };

  void check(const Write& write);

  Journal& journal_;
  std::vector<Write> writes_;
};

}  // namespace gpulab::sanitize
