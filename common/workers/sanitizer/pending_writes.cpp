#include "workers/sanitizer/pending_writes.hpp"

#include <sys/uio.h>
#include <unistd.h>

#include <cerrno>

namespace gpulab::sanitize {

void PendingWrites::add(const void* source, std::size_t bytes) {
  constexpr std::size_t most_writes = 64;
  constexpr std::size_t longest_sample = std::size_t{64} << 10U;
  if (writes_.size() == most_writes) {
    settle();
  }
  writes_.push_back({source, to_bytes(source, std::min(bytes, longest_sample)), journal_.here()});
}

void PendingWrites::check(const Write& write) {
  // Through the system, which says so if the memory is gone.
  Bytes now(write.sample.size());
  const iovec to{now.data(), now.size()};
  const iovec from{const_cast<void*>(write.source), now.size()};
  if (process_vm_readv(getpid(), &to, 1, &from, 1, 0) < 0 ? errno == EFAULT : now != write.sample) {
    journal_.tell(Misuse{
        .title = "the memory of a non-blocking write changes or is freed before the host has "
                 "waited for it",
        .advice = "The device may fetch those bytes at any time until the write ends. Make the "
                  "write blocking, or wait for its event first.",
        .site = write.site,
        .lacks_wait = true});
  }
}

void PendingWrites::settle() {
  for (const Write& write : writes_) {
    check(write);
  }
  writes_.clear();
}

}  // namespace gpulab::sanitize
