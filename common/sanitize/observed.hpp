#pragma once

#include <memory>
#include <optional>
#include <set>

#include "base/os/companion.hpp"
#include "estimate/estimate.hpp"
#include "protocol/sanitize/messages.hpp"

// What gpulab keeps of a program's run. It grows with the number of different things that happen,
// and not with the length of the run. A site's only offset is an index into `stacks`.

namespace gpulab::sanitize {

struct Launched {
  Plan plan;
  KernelInfo signature;
  host::Site site;
  /// Among the launches of its kernel, from 1.
  std::size_t number = 0;
};

struct SeenFault {
  Fault fault;
  /// The first launch that shows it, and how many do.
  Launched first;
  std::size_t launches = 0;
};

/// All the checked launches of one kernel. Builds of one text count as one program.
struct KernelRuns {
  std::string name;
  std::shared_ptr<const Listing> program;
  int line = 0;
  std::size_t launches = 0;
  /// Summed over the launches.
  std::vector<AccessCost> accesses{};
  std::vector<SeenFault> faults{};
  TimeEstimate time{};
};

struct TracedLaunch {
  std::size_t kernel = 0;
  Launched launch;
  Outcome outcome;
};

template <class T>
struct Counted {
  T what;
  std::size_t count = 0;
};

struct Observed {
  /// The one that times are estimated for.
  Gpu gpu;
  std::vector<Stack> stacks;
  /// In the order of their first builds, and of their first launches.
  std::vector<std::shared_ptr<const Listing>> programs;
  std::vector<KernelRuns> kernels;
  std::vector<Counted<UncheckedLaunch>> unchecked;
  /// The kernels whose launches were under way when their processes ended.
  std::set<std::string> interrupted;
  /// The first launch with undefined behaviour, or else the first of all.
  std::optional<TracedLaunch> traced;

  std::vector<Counted<Misuse>> misuses;
  /// Those stretches of commands that show something new about their order.
  std::vector<host::Record> windows;
  std::set<std::string> order_keys;
  /// Reads that a process has not waited for when it ends.
  std::vector<host::Command> unawaited_reads;
  std::vector<Counted<Made>> leaks;
  std::set<std::string> reasons_for_unknown_order;

  /// How many processes have called OpenCL.
  std::size_t processes = 0;
  os::Companion::End end;

  [[nodiscard]] std::size_t checked_launches() const {
    std::size_t sum = 0;
    for (const KernelRuns& kernel : kernels) {
      sum += kernel.launches;
    }
    return sum;
  }
};

}  // namespace gpulab::sanitize
