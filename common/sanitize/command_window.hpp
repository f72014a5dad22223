#pragma once

#include "judge/result.hpp"
#include "sanitize/observed.hpp"

namespace gpulab::sanitize {

/// The latest commands of a process, as a record that lab 10's rules can judge. Every path between
/// two of them lies inside it, so a window may miss a missing event, but cannot make one up.
class CommandWindow {
 public:
  explicit CommandWindow(Observed& observed) : observed_(observed) {}

  /// `objects` are those that the process holds.
  void add(host::Command command, const std::map<std::size_t, Made>& objects);
  void add(host::Flush flush);
  /// Judges the commands, and starts anew. `process_ends` says that no wait can follow.
  void close(bool process_ends = false);

 private:
  Observed& observed_;
  host::Record record_;
  /// The number in its process of the record's first command.
  std::size_t first_ = 0;
  /// From an object's number to its place in the record.
  std::map<std::size_t, std::size_t> buffers_;
};

/// What a window shows, on the lines of its sites.
std::vector<Finding> order_findings(const host::Record& window);

}  // namespace gpulab::sanitize
