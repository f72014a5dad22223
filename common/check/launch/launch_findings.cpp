#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/text.hpp"
#include "base/text/unicode.hpp"
#include "check/launch/launch_kind.hpp"
#include "course/source/launch_part.hpp"
#include "judge/fault_wording.hpp"
#include "judge/naming.hpp"
#include "protocol/signature_match.hpp"

namespace gpulab::launch {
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
                                           "\"kernel\", and must be between #else and #endif.",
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
    return Finding{
        .title = fmt::format("reqd_work_group_size does not allow groups of {} for {}",
                             launch.range.local[0], kernel.name),
        .explanation =
            "Define the size in one macro at the top of the file, and use it in both places."};
  }
  return std::nullopt;
}

std::string planned_for(const Trial& trial) {
  const Target& target = trial.shape().target;
  return fmt::format(", planned for a pretend {} of {}", target.is_gpu ? "GPU" : "CPU",
                     count_of(target.compute_units, "compute unit"));
}

/// A buffer has a new name in each kernel. This finds its last use.
std::vector<Excerpt> last_writer(const Evidence& evidence, const Comparison& failure,
                                 std::size_t case_index) {
  const std::vector<KernelInfo> kernels = evidence.named_kernels();
  const Plan& plan = failure.trial().plan();
  const std::string& name = plan.buffers.at(failure.buffer().index).name;
  for (std::size_t step = plan.steps.size(); step-- > 0;) {
    const Step& launch = plan.steps[step];
    const auto argument = std::ranges::find_if(launch.arguments, [&](const Argument& given) {
      return given.kind == Argument::Kind::buffer && given.buffer == failure.buffer().index;
    });
    if (argument == launch.arguments.end()) {
      continue;
    }
    std::vector<Excerpt> excerpts{{launch.line, "the last launch that gets " + name}};
    const KernelInfo* kernel = find_kernel(kernels, launch.kernel);
    const auto position = static_cast<std::size_t>(argument - launch.arguments.begin());
    if (evidence.simulator != nullptr && evidence.simulator->outcomes.contains(case_index) &&
        kernel != nullptr && position < kernel->parameters.size()) {
      const auto& lines = evidence.simulator->outcomes.at(case_index).store_lines;
      if (const auto store = lines.find(kernel->parameters[position].name); store != lines.end()) {
        excerpts.push_back({store->second, name + " is written here"});
      }
    }
    return excerpts;
  }
  return {
      {launch_code_line(evidence.source, evidence.kind.exercise.name), "no launch gets " + name}};
}

}  // namespace

std::vector<Finding> LaunchKind::misfits(const Evidence& evidence, const Build& build) const {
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
      finding->seen_with = describe_launch(prepared.trial, 0);
      finding->case_name = prepared.trial.name();
      findings.push_back(std::move(*finding));
      if (findings.size() == most_shown) {
        return findings;
      }
    }
  }
  return findings;
}

std::vector<KernelInfo> LaunchKind::named_kernels(const Build& build) const {
  return build.kernels.empty() ? signatures() : build.kernels;
}

std::string LaunchKind::describe_size(const Trial& trial) const {
  return join(named_values(trial.first_call(), signatures().front()), ", ");
}

std::string LaunchKind::describe_launch(const Trial& trial, std::size_t /*step*/) const {
  return describe_size(trial) + planned_for(trial);
}

std::string LaunchKind::describe_case(const Trial& trial, std::optional<std::size_t> step) const {
  std::string text = describe_size(trial) + data_text(trial) + planned_for(trial);
  if (step) {
    const Step& launch = trial.plan().steps.at(*step);
    text += fmt::format("; launch {} of {}, from line {}: {} in {} of {}", *step + 1,
                        trial.plan().steps.size(), launch.line, printable(launch.kernel),
                        count_of(launch.range.global[0] / launch.range.local[0], "group"),
                        launch.range.local[0]);
  }
  return text;
}

/// Any fault of an earlier launch may have left this one with bad data.
bool LaunchKind::is_aftermath(const Trial& /*trial*/, const Outcome& outcome,
                              const Fault& fault) const {
  return std::ranges::any_of(outcome.faults, [&](const Fault& earlier) {
    return earlier.step < fault.step && is_undefined_behaviour(earlier.kind);
  });
}

/// A buffer has a new name in each kernel, so this says which one is meant.
Finding LaunchKind::word(const Evidence& evidence, const Trial& trial, const Fault& fault,
                         bool placed) const {
  const Plan& plan = trial.plan();
  const Step& launch = plan.steps.at(fault.step);
  Finding finding = word_fault(fault, launch.range, {&evidence, &trial, fault.step});
  finding.seen_with = describe_case(trial, placed ? std::optional(fault.step) : std::nullopt);
  finding.case_name = trial.name();
  const std::vector<KernelInfo> kernels = evidence.named_kernels();
  const KernelInfo* kernel = find_kernel(kernels, launch.kernel);
  if (!placed || fault.variable.space != Space::global || kernel == nullptr) {
    return finding;
  }
  if (fault.kind == Fault::Kind::uninitialised) {
    finding.explanation =
        "Scratch and outputs start with undefined values, and no earlier launch has written this "
        "cell.";
  }
  for (std::size_t position = 0; position < kernel->parameters.size(); ++position) {
    if (kernel->parameters[position].name != fault.variable.name) {
      continue;
    }
    const std::string& name = plan.buffers.at(launch.arguments.at(position).buffer).name;
    if (name != fault.variable.name) {
      finding.explanation +=
          fmt::format(" In this launch, {} is the launch code's {}.", fault.variable.name, name);
    }
  }
  return finding;
}

void LaunchKind::place_outputs(const Evidence& evidence, const Comparison& failure,
                               std::size_t case_index, Finding& finding) const {
  finding.excerpts = last_writer(evidence, failure, case_index);
  finding.seen_with = evidence.describe(case_index);
}

}  // namespace gpulab::launch
