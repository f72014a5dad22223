#pragma once

#include <sys/types.h>

#include "protocol/sanitize/channel.hpp"

namespace gpulab::sanitize {

/// The way to gpulab. Each message goes at once, so that a crash of the program loses none.
class Journal {
 public:
  explicit Journal(const std::string& socket);

  /// False once gpulab is gone, and in a copy of the process that a fork has made.
  [[nodiscard]] bool is_open() const;
  void tell(const Message& message);
  /// Where the program is making the call that is under way.
  host::Site here();

 private:
  std::optional<Channel> channel_;
  pid_t owner_;
  std::map<std::vector<void*>, std::size_t> stacks_;
};

}  // namespace gpulab::sanitize
