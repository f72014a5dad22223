#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace gpulab::os {

/// A program that runs beside this one, with the same terminal and no limits.
class Companion {
 public:
  /// `socket`, if there is one, becomes its `reply_descriptor`. Throws if it cannot be started.
  Companion(const std::vector<std::string>& command,
            const std::map<std::string, std::string>& environment, int socket = -1);
  Companion(const Companion&) = delete;
  Companion& operator=(const Companion&) = delete;
  /// Kills it if it still runs.
  ~Companion();

  struct End {
    /// As a shell gives it: 128 more than a signal.
    int status = 0;
    int signal = 0;
  };

  /// Nothing while it runs.
  std::optional<End> end();
  /// From now on, the signals that would end this process go to the companion instead.
  void receive_signals() const;

 private:
  pid_t id_ = 0;
  std::optional<End> end_;
};

}  // namespace gpulab::os
