#include "run/worker.hpp"

#include <fmt/core.h>

#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "protocol/wire.hpp"

namespace gpulab {
namespace {

using Ending = Observation::Ending;

/// Why a worker that had started on the answer ended early, and whose fault that is.
std::pair<Ending, std::string> early_end(const os::ProcessResult& process,
                                         const os::ProcessLimits& limits, Work work, bool built) {
  const auto blame = [](bool answer, Ending ending) {
    return answer ? ending : Ending::broke_down;
  };
  // A built-in that PoCL cannot link would pass for a crash.
  const bool lacks_built_in =
      contains(process.errors, "undefined symbol") && contains(process.errors, "_cl_");
  switch (process.ending) {
    case os::Ending::crashed:
      // An interpreter should survive any kernel.
      return {blame(work != Work::simulates && !lacks_built_in, Ending::crashed),
              os::signal_name(process.code)};
    case os::Ending::cpu_limit:
      return {Ending::out_of_time,
              fmt::format("it used {} seconds of processor time", limits.cpu_seconds)};
    case os::Ending::sleep_limit:
      return {Ending::out_of_time, fmt::format("it slept for {} seconds", limits.sleep_seconds)};
    case os::Ending::memory_limit:
      // A kernel that is built takes no memory but what the kit gives it.
      return {blame(work == Work::runs_cpp || !built, Ending::out_of_memory),
              fmt::format("it took more than {} MiB of memory", limits.resident_bytes >> 20U)};
    case os::Ending::print_limit:
      return {Ending::flooded,
              fmt::format("it printed more than {} MiB", limits.printed_bytes >> 20U)};
    case os::Ending::wall_limit:
      // A loop would have met the limit on processor time first, unless the machine is overloaded.
      return {Ending::broke_down, fmt::format("no answer came in {} seconds", limits.wall_seconds)};
    case os::Ending::sandbox_limit:
      return {Ending::broke_down,
              "it exceeded the sandbox's limit on processes, threads or scratch files"};
    case os::Ending::exited:
      // Unlike a kernel, C++ code can call exit.
      return {blame(work == Work::runs_cpp, Ending::exited),
              fmt::format("{}with status {}",
                          work == Work::runs_cpp ? "" : "the worker ended early, ", process.code)};
    default:
      return {Ending::broke_down,
              "the worker was ended from outside: " + os::signal_name(process.code)};
  }
}

}  // namespace

os::Path beside_program(const char* name) {
  return os::Path(os::own_executable()).replace_filename(name);
}

Observation observe(const Job& job, Work work, os::ProcessRequest request,
                    std::size_t most_outcomes) {
  request.write_input = [&](const os::TextSink& write) { write_job(job, write); };
  Observation seen;
  os::ProcessResult process;
  try {
    process = os::run_process(request);
  } catch (const std::system_error& error) {
    seen.ending = Ending::broke_down;
    seen.reason = error.what();
    return seen;
  }
  seen.printed = std::move(process.output);

  bool started = false;
  bool completed = false;
  std::optional<std::string> failure;
  for (Reply& reply : decode_replies(process.replies)) {
    started = started || std::holds_alternative<Started>(reply);
    completed = std::holds_alternative<Completed>(reply);
    if (auto* build = std::get_if<Build>(&reply)) {
      seen.build = std::move(*build);
    } else if (auto* outcome = std::get_if<Outcome>(&reply);
               outcome && outcome->run < std::max(job.runs.size(), most_outcomes)) {
      seen.outcomes[outcome->run] = std::move(*outcome);
    } else if (const auto* recorded = std::get_if<Recorded>(&reply)) {
      Bytes& record = seen.records[recorded->run];
      record.insert(record.end(), recorded->bytes.begin(), recorded->bytes.end());
    } else if (auto* failed = std::get_if<Failed>(&reply)) {
      failure = failed->reason;
    }
  }
  if (completed && seen.build) {
    return seen;
  }

  std::tie(seen.ending, seen.reason) =
      early_end(process, request.limits, work, seen.build.has_value());
  seen.met_limit =
      process.ending == os::Ending::cpu_limit || process.ending == os::Ending::memory_limit;
  if (failure || !started || seen.ending == Ending::broke_down) {
    seen.ending = Ending::broke_down;
    seen.reason =
        failure.value_or(seen.reason) + "\n" + std::string(trim(process.errors).substr(0, 600));
  }
  const std::size_t next = seen.outcomes.empty() ? 0 : seen.outcomes.rbegin()->first + 1;
  if (next < job.runs.size()) {
    seen.interrupted_case = next;
  }
  return seen;
}

}  // namespace gpulab
