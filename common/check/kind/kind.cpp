#include "check/kind/kind.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "protocol/signature_match.hpp"

namespace gpulab {
namespace {

bool suits(const Argument& argument, const Parameter& parameter, const Plan& plan) {
  const bool is_image = argument.kind == Argument::Kind::buffer &&
                        plan.buffers.at(argument.buffer).image.kind != ImageFormat::Kind::none;
  if (is_image || parameter.is_image()) {
    return is_image && parameter.type == "image2d_t";
  }
  if (argument.kind == Argument::Kind::sampler) {
    return parameter.type == "sampler_t";
  }
  const std::size_t digits = parameter.type.find_first_of("0123456789");
  const std::string scalar = parameter.type.substr(0, digits);
  const std::size_t lanes =
      digits == std::string::npos ? 1 : std::stoul(parameter.type.substr(digits));
  switch (argument.kind) {
    case Argument::Kind::local:
      return parameter.space == Space::local;
    case Argument::Kind::buffer:
      return (parameter.space == Space::global || parameter.space == Space::constant) &&
             name_of(plan.buffers.at(argument.buffer).element) == scalar;
    default:
      return parameter.space == Space::private_memory && name_of(argument.element) == scalar &&
             argument.value.size() == size_of(argument.element) * (lanes == 3 ? 4 : lanes);
  }
}

void validate_launch(const Step& step, const Plan& plan, const std::vector<KernelInfo>& kernels) {
  const KernelInfo* kernel = find_kernel(kernels, step.kernel);
  if (kernel == nullptr) {
    throw std::invalid_argument(fmt::format("it launches {}, which has no signature", step.kernel));
  }
  if (step.arguments.size() != kernel->parameter_count) {
    throw std::invalid_argument(fmt::format("{} takes {} arguments and is launched with {}",
                                            step.kernel, kernel->parameter_count,
                                            step.arguments.size()));
  }
  for (std::size_t position = 0; position < step.arguments.size(); ++position) {
    const Parameter& parameter = kernel->parameters[position];
    // A host exercise names its arguments, and gives them no types.
    if (!parameter.type.empty() && !suits(step.arguments[position], parameter, plan)) {
      throw std::invalid_argument(fmt::format("the argument for {} is no {} {}", parameter.name,
                                              name_of(parameter.space), parameter.type));
    }
  }
}

}  // namespace

void Planning::rewrite(const std::vector<Trial*>& trials) const {
  for (std::size_t index = 0; index < rewrites.size(); ++index) {
    trials.at(index)->follow(rewrites[index]);
  }
}

Planner Kind::planner(const Source& /*source*/) const {
  return [](const auto& /*trials*/, auto /*target*/) { return Planning{}; };
}

Trial Kind::prepare(Trial trial) const {
  try {
    const std::vector<KernelInfo> kernels = signatures();
    exercise.prepare(trial);
    trial.name_default_kernel(kernels.at(0).name);
    if (trial.plan().steps.empty() || trial.expectations().empty()) {
      throw std::invalid_argument("a case needs a launch and an expectation");
    }
    for (const Step& step : trial.plan().steps) {
      if (step.kind == Step::Kind::launch) {
        validate_launch(step, trial.plan(), kernels);
      }
    }
    complete(trial);
  } catch (const std::logic_error& error) {
    throw std::runtime_error(
        fmt::format("the definition of {} is at fault: {}", exercise.name, error.what()));
  }
  return trial;
}

Trial Kind::prepare(const Case& shape) const { return prepare({shape, Random(default_seed)}); }

Trial Kind::prepare_listed(const ListedCase& listed) const {
  Trial trial = prepare({listed.shape, listed.data});
  trial.set_name(listed.name);
  return trial;
}

Job Kind::job(std::string program, std::vector<Run> runs, const DeviceInfo& device) const {
  return {std::move(program), wanted_kernels(runs), std::move(runs), device.index};
}

CaseSet Kind::cases(std::uint64_t seed) const {
  const CaseList list = list_cases(exercise, seed);
  CaseSet set{list.group_names, {}};
  for (const ListedCase& listed : list.cases) {
    // An endless loop in any case of the first group also spares the budget's.
    set.cases.push_back({prepare_listed(listed), listed.group, listed.group.value_or(0)});
  }
  std::ranges::stable_sort(set.cases, [](const auto& left, const auto& right) {
    return left.trial.bytes() < right.trial.bytes();
  });
  return set;
}

}  // namespace gpulab
