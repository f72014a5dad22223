#pragma once

#include "sanitize/command_window.hpp"

namespace gpulab::sanitize {

/// Folds the journal of one process into what is observed of the whole run.
class ProcessLog {
 public:
  explicit ProcessLog(Observed& observed) : observed_(observed), window_(observed) {}

  void take(Message message);
  /// For when the journal has ended.
  void close();

 private:
  void note(Stack stack);
  void note(Made made);
  void note(const Released& released) { objects_.erase(released.object); }
  void note(Misuse misuse);
  void note(Listing listing);
  void note(const Advance& advance) { running_ = advance.kernel; }
  void note(CheckedLaunch launch);
  void note(UncheckedLaunch launch);
  void note(const OrderUnknown& notice);
  void note(Ended /*notice*/) { has_ended_ = true; }
  void note(host::Command command);
  void note(const host::Flush& flush);

  /// From the process's own numbers for stacks to those of the run.
  [[nodiscard]] host::Site site_in_run(const host::Site& site) const {
    return {{stacks_.at(site.offsets.at(0))}};
  }

  struct Program {
    std::shared_ptr<const Listing> listing;
    std::vector<KernelInfo> kernels;
  };

  Observed& observed_;
  CommandWindow window_;
  std::vector<std::uintptr_t> stacks_;
  std::map<std::size_t, Made> objects_;
  std::map<std::size_t, Program> programs_;
  /// The kernel that the simulator is at, if any.
  std::string running_;
  bool knows_order_ = true;
  bool has_ended_ = false;
};

}  // namespace gpulab::sanitize
