#include "protocol/signature_match.hpp"

#include <algorithm>

namespace gpulab {
namespace {

std::string_view without_sign(std::string_view type) {
  return type.starts_with('u') ? type.substr(1) : type;
}

bool fits(const KernelInfo& wanted, const KernelInfo* actual) {
  if (actual == nullptr || actual->parameter_count != wanted.parameter_count) {
    return false;
  }
  return std::equal(actual->parameters.begin(), actual->parameters.end(), wanted.parameters.begin(),
                    [](const Parameter& found, const Parameter& expected) {
                      return match(expected, found) != Match::different;
                    });
}

}  // namespace

Match match(const Parameter& wanted, const Parameter& actual) {
  // The source names no memory for these two, so a driver's word on it does not count.
  const bool has_space =
      wanted.type != actual.type || !(wanted.is_image() || wanted.type == "sampler_t");
  if (has_space && wanted.space != actual.space) {
    return Match::different;
  }
  // A driver gives no type for a typedef that it does not see through.
  if (actual.type == wanted.type || actual.type.empty() || wanted.type.empty()) {
    return Match::same;
  }
  return without_sign(wanted.type) == without_sign(actual.type) ? Match::other_sign
                                                                : Match::different;
}

const KernelInfo* find_kernel(const std::vector<KernelInfo>& kernels, std::string_view name) {
  const auto found =
      std::ranges::find_if(kernels, [&](const KernelInfo& kernel) { return kernel.name == name; });
  return found == kernels.end() ? nullptr : &*found;
}

KernelInfo kernel_for(const Step& launch) {
  KernelInfo kernel{launch.kernel, {}, launch.arguments.size(), 0, {}};
  for (const Argument& argument : launch.arguments) {
    kernel.parameters.push_back(argument.kind == Argument::Kind::buffer
                                    ? Parameter{Space::global, "", ""}
                                    : Parameter{Space::private_memory, "uint", ""});
  }
  return kernel;
}

void add_launched_kernels(const std::vector<Step>& launches, std::vector<KernelInfo>& kernels) {
  for (const Step& launch : launches) {
    KernelInfo wanted = kernel_for(launch);
    if (std::ranges::none_of(kernels, [&](const KernelInfo& known) {
          return known.name == wanted.name && fits(wanted, &known);
        })) {
      kernels.push_back(std::move(wanted));
    }
  }
}

bool allows_group(const KernelInfo& kernel, const Range& range) {
  return volume(kernel.required_group) == 0 || kernel.required_group == range.local;
}

bool can_run(const Job& job, const Build& build) {
  if (!build.succeeded || std::ranges::any_of(build.features, prevents_running)) {
    return false;
  }
  for (const KernelInfo& wanted : job.kernels) {
    if (!fits(wanted, find_kernel(build.kernels, wanted.name))) {
      return false;
    }
  }
  for (const Run& run : job.runs) {
    for (const Step& step : run.plan.steps) {
      const KernelInfo* kernel = find_kernel(build.kernels, step.kernel);
      if (kernel != nullptr && !allows_group(*kernel, step.range)) {
        return false;
      }
    }
  }
  return true;
}

}  // namespace gpulab
