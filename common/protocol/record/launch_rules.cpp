#include "protocol/record/launch_rules.hpp"

#include <CL/cl.h>
#include <fmt/core.h>

#include <algorithm>

namespace gpulab::host {
namespace {

using Given = GivenArgument::Kind;

constexpr std::size_t cell_bytes = 4;

/// 0 for a type that is not built in.
std::size_t bytes_of_type(const std::string& type) {
  constexpr std::array<std::pair<std::string_view, std::size_t>, 6> scalars{
      {{"char", 1}, {"short", 2}, {"int", 4}, {"float", 4}, {"long", 8}, {"double", 8}}};
  constexpr std::array<std::pair<std::string_view, std::size_t>, 6> lanes{
      {{"", 1}, {"2", 2}, {"3", 4}, {"4", 4}, {"8", 8}, {"16", 16}}};
  const std::string_view bare = std::string_view(type).substr(type.starts_with('u') ? 1 : 0);
  for (const auto& [scalar, bytes] : scalars) {
    for (const auto& [suffix, count] : lanes) {
      if (bare.starts_with(scalar) && bare.substr(scalar.size()) == suffix) {
        return bytes * count;
      }
    }
  }
  return 0;
}

std::string argument_text(const KernelCall& call, std::size_t index) {
  return fmt::format("argument {} of {} ({})", index, call.name, call.parameters[index].name);
}

std::optional<Objection> vet_range(const KernelCall& call, const Range& range) {
  for (uint axis = 0; axis < range.dimensions; ++axis) {
    const std::size_t global = range.global[axis];
    const std::size_t local = range.local[axis];
    const std::string where = range.dimensions == 1 ? "" : fmt::format(" in dimension {}", axis);
    if (global == 0) {
      return Objection{CL_INVALID_GLOBAL_WORK_SIZE,
                       fmt::format("{} is launched with a global size of 0{}", call.name, where),
                       "OpenCL 1.2 has no empty launches. A launch needs at least one work-item in "
                       "each dimension."};
    }
    if (local != 0 && global % local != 0) {
      return Objection{
          CL_INVALID_WORK_GROUP_SIZE,
          fmt::format("the global size {} is not a multiple of the local size {}{}", global, local,
                      where),
          fmt::format("OpenCL 1.2 launches whole work-groups only. Round the global size up to {}, "
                      "if the kernel has a guard that stops the extra work-items.",
                      (global + local - 1) / local * local)};
    }
  }
  if (volume(range.local) > largest_portable_group) {
    return Objection{
        CL_INVALID_WORK_GROUP_SIZE,
        fmt::format("{} is launched in groups of {} work-items", call.name, volume(range.local)),
        fmt::format("Many GPUs allow no more than {}.{}", largest_portable_group,
                    range.dimensions > 1 ? " The sizes of all dimensions multiply." : "")};
  }
  return std::nullopt;
}

std::uint64_t value_of(const KernelCall& call, const std::string& name) {
  for (std::size_t index = 0; index < call.parameters.size(); ++index) {
    if (call.parameters[index].name == name) {
      return call.arguments[index].value;
    }
  }
  return 0;
}

std::optional<Objection> vet_room(const KernelCall& call, const Range& range, std::size_t cells) {
  for (std::size_t index = 0; index < call.parameters.size(); ++index) {
    const Space space = call.parameters[index].space;
    const GivenArgument& given = call.arguments[index];
    if (space == Space::local && volume(range.local) == 0) {
      return Objection{CL_INVALID_WORK_GROUP_SIZE,
                       fmt::format("{} is launched with no local size", call.name),
                       "Its local memory must match the size of a group, so the driver cannot be "
                       "left to choose that."};
    }
    const std::size_t wanted = (space == Space::local ? volume(range.local) : cells) * cell_bytes;
    const std::size_t held = space == Space::local || given.kind == Given::buffer ? given.bytes : 0;
    if (space != Space::private_memory && held < wanted) {
      const bool counts_values = held * cell_bytes == wanted || held == cells;
      return Objection{CL_INVALID_KERNEL_ARGS,
                       fmt::format("{} has {} bytes, and the launch uses {}",
                                   argument_text(call, index), held, wanted),
                       fmt::format("No driver checks this, and the kernel would go past the end.{}",
                                   counts_values ? " Sizes are in bytes, not in values." : "")};
    }
  }
  return std::nullopt;
}

std::optional<Objection> vet_needs(const KernelCall& call, const Range& range,
                                   const KernelNeeds& needs) {
  std::size_t last_cell = 0;
  std::size_t stride = 1;
  for (std::size_t axis = 0; axis < needs.extents.size(); ++axis) {
    const std::size_t extent = value_of(call, needs.extents[axis]);
    if (axis >= range.dimensions && extent > 1) {
      return Objection{
          CL_INVALID_WORK_DIMENSION,
          fmt::format("{} is a {}-D kernel, and is launched in {}-D", call.name,
                      needs.extents.size(), range.dimensions),
          fmt::format("get_global_id({}) is then 0 for every work-item, though {} is {}. Give the "
                      "range a size for each dimension.",
                      axis, needs.extents[axis], extent)};
    }
    const std::size_t reach = std::min(extent, range.offset.at(axis) + range.global.at(axis));
    if (reach == 0) {
      return vet_room(call, range, 0);
    }
    last_cell += (reach - 1) * stride;
    stride *= extent;
  }
  return vet_room(call, range, last_cell + 1);
}

}  // namespace

std::optional<Objection> vet_argument(const KernelCall& call, std::size_t index,
                                      const GivenArgument& given) {
  if (index >= call.parameters.size()) {
    return Objection{CL_INVALID_ARG_INDEX, fmt::format("{} has no argument {}", call.name, index),
                     fmt::format("It has {}, and they count from 0.", call.parameters.size())};
  }
  const Parameter& parameter = call.parameters[index];
  const std::string subject = argument_text(call, index);
  const char* got = given.kind == Given::buffer  ? "a buffer"
                    : given.kind == Given::value ? "a value"
                                                 : "local memory";
  if (parameter.space == Space::local) {
    if (given.kind == Given::no_pointer && given.bytes > 0) {
      return std::nullopt;
    }
    return Objection{CL_INVALID_ARG_VALUE,
                     fmt::format("{} is local memory, and is given {}", subject,
                                 given.kind == Given::no_pointer ? "a size of 0" : got),
                     "Each group gets its own, so the host gives only a size: cl::Local(bytes)."};
  }
  if (parameter.space != Space::private_memory) {
    const bool null = given.bytes == sizeof(cl_mem) && given.value == 0;
    if (given.kind == Given::buffer || null) {
      return std::nullopt;
    }
    return Objection{CL_INVALID_MEM_OBJECT,
                     fmt::format("{} is a buffer, and is given {}", subject, got),
                     fmt::format("Pass a cl::Buffer or a cl_mem. Arguments count from 0.{}",
                                 given.kind == Given::value && given.bytes >= sizeof(void*)
                                     ? " A kernel cannot use a pointer to the host's memory."
                                     : "")};
  }
  if (given.kind != Given::value) {
    return Objection{CL_INVALID_ARG_VALUE,
                     fmt::format("{} is of type {}, and is given {}", subject, parameter.type, got),
                     "Pass a value of that type. Arguments count from 0."};
  }
  if (const std::size_t bytes = bytes_of_type(parameter.type); bytes != 0 && bytes != given.bytes) {
    return Objection{
        CL_INVALID_ARG_SIZE,
        fmt::format("{} takes {} bytes, and is given {}", subject, bytes, given.bytes),
        fmt::format("An argument is copied, never converted.{} Pass a cl_{}.",
                    given.bytes == sizeof(std::size_t) ? " A size_t or a double has 8 bytes." : "",
                    parameter.type)};
  }
  return std::nullopt;
}

std::optional<Objection> vet_launch(const KernelCall& call, const Range& range,
                                    const KernelNeeds* needs) {
  std::size_t local_bytes = 0;
  for (std::size_t index = 0; index < call.parameters.size(); ++index) {
    if (call.arguments[index].kind == Given::unset) {
      return Objection{CL_INVALID_KERNEL_ARGS, argument_text(call, index) + " is not set",
                       "Every argument needs a setArg before the first launch of a cl::Kernel."};
    }
    local_bytes += call.parameters[index].space == Space::local ? call.arguments[index].bytes : 0;
  }
  if (local_bytes > guaranteed_local_bytes) {
    return Objection{
        CL_OUT_OF_RESOURCES,
        fmt::format("{} is given {} bytes of local memory", call.name, local_bytes),
        fmt::format(
            "OpenCL 1.2 promises a group only {} bytes. The size that you give is for one group.",
            guaranteed_local_bytes)};
  }
  if (std::optional<Objection> objection = vet_range(call, range)) {
    return objection;
  }
  return needs == nullptr ? std::nullopt : vet_needs(call, range, *needs);
}

Triple usual_group(const Range& range, std::size_t most) {
  Triple group{1, 1, 1};
  std::size_t room = std::clamp<std::size_t>(most, 1, largest_portable_group);
  for (uint axis = 0; axis < range.dimensions; ++axis) {
    group[axis] = room;
    while (range.global[axis] % group[axis] != 0) {
      --group[axis];
    }
    room /= group[axis];
  }
  return group;
}

}  // namespace gpulab::host
