#include <fmt/core.h>

#include "judge/findings.hpp"
#include "judge/points.hpp"
#include "protocol/signature_match.hpp"

namespace gpulab {

std::optional<SerialWork> serial_work(const Evidence& evidence) {
  WorkTally tally;
  for (const auto& [index, outcome] : evidence.simulator->outcomes) {
    tally.add(evidence.trial(index).plan(), evidence.kind.duty(evidence.trial(index)),
              outcome.sharing);
  }
  return tally.serial_work();
}

Finding serial_finding(const Evidence& evidence, const SerialWork& serial) {
  // In the order of `SerialWork::Kind`.
  constexpr std::array<std::pair<const char*, const char*>, 4> words{{
      {"one work-item does the job of the whole launch",
       "One work-item is far slower than a CPU core. A GPU is fast only when thousands of them "
       "share the work, so let each take its own part."},
      {"one work-item does the job of its whole group",
       "The other work-items of the group have almost nothing to do, and one work-item is far "
       "slower than a CPU core. Let each take its own part of the group's work."},
      {"the work-items of a group work one at a time",
       "Between two barriers only one of them has work, so the group is no faster than a single "
       "work-item. Let many of them work in each step."},
      {"every work-item does the whole job",
       "They all read the same cells and compute the same values, so the work is repeated and not "
       "shared. Let each use its id to take its own part."},
  }};
  const auto [title, cause] = words.at(static_cast<std::size_t>(serial.kind));
  const std::vector<KernelInfo> kernels = evidence.named_kernels();
  const KernelInfo* kernel = find_kernel(kernels, serial.kernel);
  Finding finding = at_line(
      Code::over_budget, serial.line != 0 || kernel == nullptr ? serial.line : kernel->line,
      kernel != nullptr && kernels.size() > 1 ? fmt::format("in {}, {}", serial.kernel, title)
                                              : title,
      evidence.require_parallel
          ? fmt::format("{} An answer that is not parallel earns at most {}% of the points.", cause,
                        100 * serial_share)
          : fmt::format("{} In this course, that costs no points by itself.", cause));
  finding.severity = evidence.require_parallel ? Severity::error : Severity::warning;
  return finding;
}

}  // namespace gpulab
