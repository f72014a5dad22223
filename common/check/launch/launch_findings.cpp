#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/text.hpp"
#include "judge/findings.hpp"
#include "judge/naming.hpp"
#include "protocol/signature_match.hpp"

namespace gpulab {
namespace {

Finding unknown_kernel(const Step& launch, const Build& build) {
  std::vector<std::string> names;
  names.reserve(build.kernels.size());
  for (const KernelInfo& kernel : build.kernels) {
    names.push_back(kernel.name);
  }
  const std::string meant = closest(launch.kernel, names);
  return {.title = fmt::format("there is no kernel named \"{}\"", launch.kernel),
          .explanation = !meant.empty()
                             ? fmt::format("Did you mean {}?", meant)
                             : fmt::format("The file has {}. A kernel's definition begins with "
                                           "\"kernel\", and stands between #else and #endif.",
                                           names.empty() ? "none" : join_in_words(names))};
}

std::optional<Finding> misfit(const Step& launch, const KernelInfo& kernel) {
  const KernelInfo wanted = kernel_for(launch);
  if (kernel.parameter_count != wanted.parameter_count) {
    return Finding{.title = fmt::format("{} has {}, and is launched with {}", kernel.name,
                                        count_of(kernel.parameter_count, "parameter"),
                                        count_of(wanted.parameter_count, "argument")),
                   .explanation =
                       "The kernel's arguments follow its name, the number of groups and the "
                       "number of work-items in a group."};
  }
  for (std::size_t index = 0; index < kernel.parameters.size(); ++index) {
    const Parameter& parameter = kernel.parameters[index];
    if (match(wanted.parameters[index], parameter) == Match::different) {
      return Finding{
          .title = fmt::format("argument {} of {} is {}, and its parameter {} is {}", index + 1,
                               kernel.name,
                               wanted.parameters[index].type.empty() ? "a Buffer" : "an integer",
                               parameter.name, type_text(parameter)),
          .explanation =
              parameter.space == Space::local
                  ? "Launch code passes no local memory. Declare the array in the kernel."
                  : "A Buffer arrives as a global pointer, and an integer as a uint."};
    }
  }
  if (!allows_group(kernel, launch.range)) {
    return Finding{.title = fmt::format("reqd_work_group_size rules out groups of {} for {}",
                                        launch.range.local[0], kernel.name),
                   .explanation = "Let one macro at the top of the file give both their size."};
  }
  return std::nullopt;
}

}  // namespace

std::vector<Finding> launch_findings(const Evidence& evidence, const Build& build) {
  constexpr std::size_t most_shown = 3;
  std::vector<Finding> findings;
  std::set<int> lines;
  for (const PreparedCase& prepared : evidence.cases.cases) {
    for (const Step& launch : prepared.trial.plan().steps) {
      const KernelInfo* kernel = find_kernel(build.kernels, launch.kernel);
      std::optional<Finding> finding =
          kernel == nullptr ? unknown_kernel(launch, build) : misfit(launch, *kernel);
      if (!finding || !lines.insert(launch.line).second) {
        continue;
      }
      finding->code = Code::api_misuse;
      finding->line = launch.line;
      finding->excerpts = {{launch.line, "the launch"}};
      if (kernel != nullptr) {
        finding->excerpts.push_back({kernel->line, "the kernel"});
      }
      finding->seen_with = describe_launch(evidence.exercise, prepared.trial);
      findings.push_back(std::move(*finding));
      if (findings.size() == most_shown) {
        return findings;
      }
    }
  }
  return findings;
}

}  // namespace gpulab
