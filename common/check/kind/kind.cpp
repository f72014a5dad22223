#include "check/kind/kind.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "course/source/signature.hpp"
#include "protocol/signature_match.hpp"

namespace gpulab {
namespace {

bool suits(const Argument& argument, const Parameter& parameter, const Plan& plan) {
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

void name_buffers(Trial& trial, const KernelInfo& function) {
  if (trial.plan().steps.size() != 1) {
    throw std::invalid_argument("a case calls launch code once");
  }
  const std::vector<Argument>& arguments = trial.first_call().arguments;
  for (std::size_t position = 0; position < arguments.size(); ++position) {
    const Parameter& parameter = function.parameters[position];
    if ((arguments[position].kind == Argument::Kind::buffer) !=
        (parameter.space == Space::global)) {
      throw std::invalid_argument(fmt::format("the argument for {} is no Buffer", parameter.name));
    }
    if (parameter.space == Space::global) {
      trial.name_buffer({arguments[position].buffer}, parameter.name);
    }
  }
}

}  // namespace

std::size_t bytes_in(const Trial& trial) {
  std::size_t bytes = 0;
  for (const Buffer& buffer : trial.plan().buffers) {
    bytes += buffer.bytes.size();
  }
  return bytes;
}

Trial prepare_trial(const Exercise& exercise, Trial trial) {
  try {
    const std::vector<KernelInfo> kernels = kernels_of(exercise);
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
    if (exercise.has_launch_code) {
      name_buffers(trial, kernels.front());
    }
  } catch (const std::logic_error& error) {
    throw std::runtime_error(
        fmt::format("the definition of {} is at fault: {}", exercise.name, error.what()));
  }
  return trial;
}

Trial budget_trial(const Exercise& exercise) {
  return prepare_trial(exercise, {exercise.budget.value().shape, Random(default_seed)});
}

std::vector<KernelInfo> kernels_to_run(const Exercise& exercise, const CaseSet& cases) {
  if (!exercise.has_launch_code) {
    return kernels_of(exercise);
  }
  std::vector<KernelInfo> kernels;
  for (const PreparedCase& prepared : cases.cases) {
    add_launched_kernels(prepared.trial.plan().steps, kernels);
  }
  return kernels;
}

CaseSet prepare_cases(const Exercise& exercise, std::uint64_t seed) {
  const Random stream = Random(seed).fork(exercise.name);
  Random sizes = stream.fork("sizes");
  CaseSet set;
  for (const CaseGroup& group : exercise.cases(sizes)) {
    for (std::size_t index = 0; index < group.cases.size(); ++index) {
      const Random data = stream.fork(group.name).fork(std::to_string(index));
      set.cases.push_back(
          {prepare_trial(exercise, {group.cases[index], data}), set.group_names.size()});
    }
    set.group_names.push_back(group.name);
  }
  if (exercise.budget) {
    set.cases.push_back({budget_trial(exercise), std::nullopt});
  }
  std::stable_sort(set.cases.begin(), set.cases.end(), [](const auto& left, const auto& right) {
    return bytes_in(left.trial) < bytes_in(right.trial);
  });
  return set;
}

}  // namespace gpulab
