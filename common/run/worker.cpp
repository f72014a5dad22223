#include "run/worker.hpp"

#include <fmt/core.h>

namespace gpulab {

void explain_ending(Observation& observation, const os::ProcessResult& process,
                    const os::ProcessLimits& limits) {
  using Ending = Observation::Ending;
  const auto end = [&](Ending ending, std::string reason) {
    observation.ending = ending;
    observation.reason = std::move(reason);
  };
  switch (process.ending) {
    case os::Ending::crashed:
      return end(Ending::crashed, os::signal_name(process.code));
    case os::Ending::cpu_limit:
      return end(Ending::out_of_time,
                 fmt::format("it used {} seconds of processor time", limits.cpu_seconds));
    case os::Ending::sleep_limit:
      return end(Ending::out_of_time, fmt::format("it slept for {} seconds", limits.sleep_seconds));
    case os::Ending::memory_limit:
      return end(Ending::out_of_memory,
                 fmt::format("it took more than {} MiB of memory", limits.resident_bytes >> 20U));
    case os::Ending::print_limit:
      return end(Ending::flooded,
                 fmt::format("it printed more than {} MiB", limits.printed_bytes >> 20U));
    case os::Ending::wall_limit:
      // A loop would have met the limit on processor time first, unless the machine is overloaded.
      return end(Ending::broke_down,
                 fmt::format("no answer came in {} seconds", limits.wall_seconds));
    case os::Ending::sandbox_limit:
      return end(Ending::broke_down,
                 "it passed the sandbox's limit on processes, threads or scratch files");
    case os::Ending::exited:
      return end(Ending::broke_down,
                 fmt::format("the worker left early, with status {}", process.code));
    default:
      return end(Ending::broke_down,
                 "the worker was ended from outside: " + os::signal_name(process.code));
  }
}

}  // namespace gpulab
