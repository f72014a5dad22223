#include "check/timing/timing.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "check/timing/sizes.hpp"
#include "judge/findings.hpp"
#include "judge/naming.hpp"
#include "protocol/timing.hpp"
#include "run/workers.hpp"

namespace gpulab::bench {
namespace {

constexpr const char* size_advice =
    "The check's cases did not show this. Look for an index or a count that overflows, and for "
    "what changes with the size or the device.";

Timing failure(Code code, const std::string& what) {
  return {.failure = Finding{
              .code = code, .title = "in a timed run, " + what, .explanation = size_advice}};
}

std::optional<Timing> fault_in(const Trial& trial, const Outcome& outcome) {
  if (modified_input(trial, outcome)) {
    return failure(Code::input_modified, "an input was changed");
  }
  const std::optional<Comparison> wrong = first_mismatch(trial, outcome);
  if (!wrong) {
    return std::nullopt;
  }
  const std::size_t cell = wrong->wrong_cells().front();
  Timing timing = failure(wrong->is_poison(cell) ? Code::unwritten_output : Code::wrong_output,
                          fmt::format("{} of {} came out wrong", wrong->wrong_cells().size(),
                                      count_of(wrong->size(), "cell")));
  timing.failure->table = {fmt::format(
      "cell {} should be {}, and {}", cell, number_text(wrong->expected(cell), wrong->element()),
      wrong->is_poison(cell) ? "was never written"
                             : "is " + number_text(wrong->actual(cell), wrong->element()))};
  return timing;
}

os::ProcessLimits limits_for(const Job& job, const Track& track) {
  std::size_t job_bytes = 0;
  for (const Run& run : job.runs) {
    job_bytes += bytes_of(run.sent_plan());
  }
  constexpr double seconds_per_byte_moved = 30e-9;
  os::ProcessLimits limits = track.limits;
  // Processor time is summed over a CPU device's threads.
  if (track.device.type == DeviceInfo::Type::cpu && !track.one_unit) {
    limits.cpu_seconds *= static_cast<double>(track.device.compute_units);
  }
  limits.cpu_seconds += seconds_per_byte_moved * static_cast<double>(job_bytes);
  limits.resident_bytes += 4 * job_bytes;
  // Scratch may hold something else after every turn.
  limits.reply_bytes += 5 * job_bytes;
  return limits;
}

/// An empty `pocl_method` leaves the choice to PoCL.
Timing time_in_worker(const Job& job, const std::vector<Trial>& trials, const Track& track,
                      const char* pocl_method) {
  Observation seen =
      observe(job, Work::runs_kernels,
              {.command = {beside_program("gpulab-device"),
                           track.one_unit ? time_one_unit_option : time_option},
               // PoCL's code is several times faster when it is made for one size of group.
               // Huge pages spare most of the time that goes on moving the data about.
               .environment = {{"POCL_WORK_GROUP_SPECIALIZATION", ""},
                               {"POCL_WORK_GROUP_METHOD", pocl_method},
                               {"GLIBC_TUNABLES", "glibc.malloc.hugetlb=1"}},
               .limits = limits_for(job, track)},
              most_turns);
  using Ending = Observation::Ending;
  if (!seen.build || seen.ending == Ending::broke_down) {
    return breakdown(seen.reason);
  }
  if (!seen.build->succeeded) {
    return breakdown("the program does not build:\n" + seen.build->log.substr(0, 600));
  }
  if (seen.ending != Ending::completed) {
    const Finding ending = kernel_ending(seen);
    Timing timing = failure(ending.code, ending.title);
    if (ending.code == Code::timeout) {
      timing.failure->explanation = "To see how slow it is, give gpulab bench a smaller --size.";
    }
    return timing;
  }
  std::vector<Outcome> turns;
  for (auto& [turn, outcome] : seen.outcomes) {
    turns.emplace_back(std::move(outcome)).run = turn % trials.size();
  }
  return turns.empty() ? failure(Code::signature, "a launch matches no kernel of the program")
                       : verify_turns(trials, std::move(turns));
}

}  // namespace

double Timing::median() const {
  std::vector<double> sorted = seconds;
  std::sort(sorted.begin(), sorted.end());
  return (sorted.at((sorted.size() - 1) / 2) + sorted.at(sorted.size() / 2)) / 2;
}

double Timing::fastest() const { return *std::min_element(seconds.begin(), seconds.end()); }

Timing breakdown(const std::string& reason) {
  return {.failure = Finding{.code = Code::not_checked,
                             .severity = Severity::note,
                             .title = "the timing failed",
                             .table = split_lines(printable(trim(reason))),
                             .explanation = "This is a fault of the kit or the machine."}};
}

std::string failure_text(const std::string& what, const std::string& kernel,
                         const Finding& failure) {
  return fmt::format("{}: with the kernel {}, {}\n{}", what, kernel, failure.title,
                     join(failure.table, "\n"));
}

Timing blame_doubted_device(const Verdict& checked, Timing timing) {
  const bool doubted = std::ranges::any_of(checked.findings, [](const Finding& finding) {
    return finding.code == Code::device_overruled;
  });
  return timing.failure && doubted
             ? breakdown("this device does not run the answer as the simulator does")
             : std::move(timing);
}

Timing verify_turns(const std::vector<Trial>& trials, std::vector<Outcome> turns) {
  Timing timing;
  // By trial, its buffers after its last turn.
  std::map<std::size_t, Outcome> states;
  for (Outcome& turn : turns) {
    if (turn.run >= trials.size() || turn.nanoseconds == 0) {
      return breakdown("the worker's reply makes no sense");
    }
    if (!turn.faults.empty()) {
      return failure(Code::out_of_bounds, "a write went just outside its buffer");
    }
    const Trial& trial = trials[turn.run];
    bool is_new = !states.contains(turn.run);
    std::vector<Bytes>& state = states[turn.run].buffers;
    // Buffers beyond the trial's are an answer's own scratch.
    state.resize(trial.plan().buffers.size());
    for (std::size_t index = 0; index < std::min(state.size(), turn.buffers.size()); ++index) {
      if (!turn.buffers[index].empty()) {
        state[index] = std::move(turn.buffers[index]);
        is_new = true;
      }
    }
    if (std::optional<Timing> fault = is_new ? fault_in(trial, states[turn.run]) : std::nullopt) {
      return *fault;
    }
    timing.seconds.push_back(static_cast<double>(turn.nanoseconds) * 1e-9);
  }
  if (timing.seconds.size() < 2) {
    return breakdown("the worker made no timed run");
  }
  timing.seconds.erase(timing.seconds.begin());
  return timing;
}

Timing time_job(const Job& job, const std::vector<Trial>& trials, const Track& track) {
  Timing timing = time_in_worker(job, trials, track, "");
  // PoCL 3.1 spoils some right kernels when it vectorises them for one size of group.
  if (timing.failure && timing.failure->code != Code::timeout &&
      track.device.type == DeviceInfo::Type::cpu) {
    if (Timing plain = time_in_worker(job, trials, track, "loops"); !plain.failure) {
      return plain;
    }
  }
  return timing;
}

}  // namespace gpulab::bench
