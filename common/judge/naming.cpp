#include "judge/naming.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text/text.hpp"
#include "course/source/signature.hpp"
#include "protocol/signature_match.hpp"

namespace gpulab {
namespace {

std::vector<std::string> coordinates(const Triple& values, uint dimensions) {
  std::vector<std::string> texts;
  for (uint axis = 0; axis < dimensions; ++axis) {
    texts.push_back(std::to_string(values[axis]));
  }
  return texts;
}

std::string tuple_text(const std::vector<std::string>& parts) {
  return parts.size() == 1 ? parts.front() : "(" + join(parts, ", ") + ")";
}

std::string value_text(const Argument& argument, const Parameter& parameter) {
  std::vector<std::string> lanes;
  for (std::size_t lane = 0; lane < argument.value.size() / size_of(argument.element); ++lane) {
    lanes.push_back(
        number_text(value_at(argument.value, argument.element, lane), argument.element));
  }
  if (parameter.type.ends_with('3')) {
    lanes.pop_back();
  }
  return tuple_text(lanes);
}

std::string sampler_text(const Argument& argument) {
  constexpr std::array modes{"none", "clamp to edge", "clamp", "repeat", "mirrored repeat"};
  const auto bits = static_cast<std::uint32_t>(value_at(argument.value, Element::u32, 0));
  return fmt::format("({}, {})", (bits & Sampler::linear) != 0 ? "linear" : "nearest",
                     modes.at((bits & Sampler::addressing) / 2));
}

/// An image carries its own size, so no value of the launch tells it.
std::vector<std::string> named_images(const Step& launch, const KernelInfo& kernel,
                                      const Plan& plan) {
  std::vector<std::string> images;
  for (std::size_t position = 0; position < launch.arguments.size(); ++position) {
    const Argument& argument = launch.arguments[position];
    const Parameter& parameter = kernel.parameters.at(position);
    if (parameter.is_image()) {
      const Triple& size = plan.buffers.at(argument.buffer).image.size;
      images.push_back(fmt::format("{} = {} by {}", parameter.name, size[0], size[1]));
    } else if (argument.kind == Argument::Kind::sampler) {
      images.push_back(parameter.name + " = " + sampler_text(argument));
    }
  }
  return images;
}

}  // namespace

std::vector<std::string> named_values(const Step& launch, const KernelInfo& kernel) {
  std::vector<std::string> values;
  for (std::size_t position = 0; position < launch.arguments.size(); ++position) {
    if (launch.arguments[position].kind == Argument::Kind::value) {
      values.push_back(kernel.parameters.at(position).name + " = " +
                       value_text(launch.arguments[position], kernel.parameters.at(position)));
    }
  }
  return values;
}

const char* data_text(const Trial& trial) {
  constexpr std::array texts{"",
                             "",
                             ", on positive values",
                             ", on values with the sign bit set",
                             ", on repeated values",
                             ", on extreme values"};
  return texts.at(static_cast<std::size_t>(trial.shape().data));
}

std::string launch_number(const Trial& trial, std::size_t step, const char* lead) {
  const std::vector<Step>& steps = trial.plan().steps;
  const auto is_launch = [](const Step& candidate) { return candidate.kind == Step::Kind::launch; };
  const auto earlier =
      std::count_if(steps.begin(), steps.begin() + std::ptrdiff_t(step), is_launch);
  const auto launches = std::ranges::count_if(steps, is_launch);
  return launches > 1 ? fmt::format(" ({} {} of {})", lead, earlier + 1, launches) : "";
}

std::vector<KernelInfo> Conventions::signatures() const {
  std::vector<KernelInfo> kernels;
  std::ranges::transform(exercise.kernels, std::back_inserter(kernels), parse_signature);
  return kernels;
}

std::string Conventions::describe_launch(const Trial& trial, std::size_t step) const {
  const Step& launch = trial.plan().steps.at(step);
  const std::vector<KernelInfo> kernels = signatures();
  const KernelInfo* kernel = find_kernel(kernels, launch.kernel);
  if (kernel == nullptr) {
    return describe_launch(trial, step + 1);
  }
  std::vector<std::string> values = named_images(launch, *kernel, trial.plan());
  std::ranges::move(named_values(launch, *kernel), std::back_inserter(values));
  const Range& range = launch.range;
  if (values.empty()) {
    values.push_back(sides_text(range.global, range.dimensions) + " work-items");
  }
  if (range.offset != Triple{}) {
    values.push_back("the global offset " + id_text(range.offset, range.dimensions) + ",");
  }
  return fmt::format("{} in groups of {}", join(values, ", "),
                     sides_text(range.local, range.dimensions));
}

std::string Conventions::describe_case(const Trial& trial, std::optional<std::size_t> step) const {
  return describe_launch(trial, step.value_or(0)) +
         (step ? launch_number(trial, *step, "launch") : "") + data_text(trial);
}

std::string buffer_name(const std::vector<KernelInfo>& kernels, const Plan& plan,
                        std::size_t buffer) {
  if (const std::string& name = plan.buffers.at(buffer).name; !name.empty()) {
    return name;
  }
  for (const Step& step : plan.steps) {
    const KernelInfo* kernel = find_kernel(kernels, step.kernel);
    for (std::size_t position = 0; kernel != nullptr && position < step.arguments.size();
         ++position) {
      const Argument& argument = step.arguments[position];
      if (argument.kind == Argument::Kind::buffer && argument.buffer == buffer) {
        return kernel->parameters.at(position).name;
      }
    }
  }
  return "the result";
}

std::vector<KernelInfo> Conventions::named_kernels(const Build& build) const {
  std::vector<KernelInfo> kernels = signatures();
  for (KernelInfo& kernel : kernels) {
    const KernelInfo* own = find_kernel(build.kernels, kernel.name);
    if (own != nullptr && own->parameters.size() == kernel.parameters.size()) {
      kernel = *own;
    }
  }
  return kernels;
}

std::string type_text(const Parameter& parameter) {
  return parameter.space == Space::private_memory || parameter.is_image()
             ? parameter.type
             : fmt::format("{} {}*", name_of(parameter.space), parameter.type);
}

std::string cell_name(const Variable& variable, std::int64_t offset) {
  if (!variable.indexed) {
    return variable.name;
  }
  const auto element = static_cast<std::int64_t>(variable.element_bytes);
  const auto columns = static_cast<std::int64_t>(variable.columns);
  const std::int64_t index = (offset < 0 ? offset - element + 1 : offset) / element;
  return columns == 0 ? fmt::format("{}[{}]", variable.name, index)
                      : fmt::format("{}[{}][{}]", variable.name, index / columns, index % columns);
}

std::string id_text(const Triple& id, uint dimensions) {
  return tuple_text(coordinates(id, dimensions));
}

std::string sides_text(const Triple& size, uint dimensions) {
  return join(coordinates(size, dimensions), " by ");
}

std::string number_text(double value, Element element) {
  if (std::isnan(value)) {
    return "NaN";
  }
  return element == Element::f32 ? fmt::format("{:.7g}", value) : fmt::format("{:.0f}", value);
}

}  // namespace gpulab
