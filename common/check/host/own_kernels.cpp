#include "check/host/own_kernels.hpp"

#include <fmt/core.h>

#include "base/text/text.hpp"
#include "judge/fault_wording.hpp"
#include "judge/findings.hpp"
#include "protocol/wire.hpp"
#include "run/workers.hpp"

namespace gpulab::host {
namespace {

/// The launches of one kernel.
struct Replay {
  Job job;
  /// For each run: its record, and its command there.
  std::vector<std::pair<std::size_t, std::size_t>> origins{};
};

std::vector<Replay> replays_of(const std::vector<Record>& records) {
  // Each starts a simulator.
  constexpr std::size_t most_replays = 32;
  std::vector<Replay> replays;
  for (std::size_t index = 0; index < records.size(); ++index) {
    for (const OwnLaunch& launch : records[index].own_launches) {
      const Job job = decode_job(launch.job);
      auto replay = std::ranges::find_if(replays, [&](const Replay& known) {
        return known.job.source == job.source && known.job.options == job.options &&
               known.job.kernels.at(0).name == job.kernels.at(0).name;
      });
      if (replay != replays.end()) {
        replay->job.runs.push_back(job.runs.at(0));
      } else if (replays.size() < most_replays) {
        replay = replays.insert(replays.end(), {job});
      } else {
        continue;
      }
      replay->origins.emplace_back(index, launch.command);
    }
  }
  return replays;
}

/// The kernel's text may be put together as the answer runs, so its lines are quoted in a table.
Finding on_launch(Finding finding, const std::string& text, const Command& launch) {
  const std::vector<std::string> lines = split_lines(text);
  for (const Excerpt& excerpt : finding.excerpts) {
    if (excerpt.line >= 1 && excerpt.line <= std::ssize(lines)) {
      finding.table.push_back(fmt::format("line {} of the OpenCL C text{}{}", excerpt.line,
                                          excerpt.label.empty() ? "" : ": ", excerpt.label));
      finding.table.push_back(fmt::format("  {}", trim(lines[std::size_t(excerpt.line) - 1])));
    }
  }
  finding.title = fmt::format("in the kernel {}, {}", launch.kernel, finding.title);
  finding.line = launch.site.line();
  finding.excerpts = {{finding.line, "launches it"}};
  return finding;
}

/// A run that is only too long for the simulator has ended on the device.
bool is_cause(const Fault& fault, const Outcome& outcome) {
  const bool is_error =
      is_undefined_behaviour(fault.kind) || fault.kind == Fault::Kind::input_write;
  return is_error && fault.detail != Fault::Detail::too_long &&
         std::ranges::none_of(outcome.faults,
                              [&](const Fault& other) { return follows_from(fault, other); });
}

}  // namespace

Finding word_own_fault(const Fault& fault, const Range& range) {
  Finding finding = word_fault(fault, range);
  if (fault.kind == Fault::Kind::input_write) {
    finding.code = Code::api_misuse;
    finding.title = fault.cell + " is written, but its buffer was made CL_MEM_READ_ONLY";
    finding.explanation =
        "OpenCL leaves that undefined. These flags say what kernels do with a buffer, not what the "
        "host does.";
  } else if (finding.code == Code::uninitialised && fault.variable.space == Space::global) {
    finding.explanation =
        "Neither the host nor a kernel has written this cell since its buffer was made. A new "
        "buffer holds undefined values.";
  } else if (fault.kind == Fault::Kind::out_of_bounds &&
             fault.variable.bytes % fault.variable.element_bytes != 0) {
    finding.explanation = fmt::format(
        "The host has given {} {}, and each cell takes {}. Sizes are in bytes, not in cells.",
        fault.variable.name, count_of(fault.variable.bytes, "byte"), fault.variable.element_bytes);
  }
  return finding;
}

std::vector<std::vector<Finding>> own_kernel_findings(const std::vector<Record>& records,
                                                      const os::ProcessLimits& limits) {
  std::vector<std::vector<Finding>> findings(records.size());
  for (const auto& [job, origins] : replays_of(records)) {
    // What only the driver can compile gives no outcome, and so keeps its marks.
    const Observation seen = run_on_simulator(job, limits);
    if (seen.ending == Observation::Ending::broke_down) {
      throw std::runtime_error(seen.reason);
    }
    for (const auto& [run, outcome] : seen.outcomes) {
      const auto [record, command] = origins.at(run);
      for (const Fault& fault : outcome.faults) {
        if (is_cause(fault, outcome)) {
          findings[record].push_back(
              on_launch(word_own_fault(fault, job.runs[run].plan.steps.at(0).range), job.source,
                        records[record].commands.at(command)));
        }
      }
    }
  }
  return findings;
}

}  // namespace gpulab::host
