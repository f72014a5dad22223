// Launches of kernels that the answer has written, kept with their inputs for the simulator.

#include "protocol/wire.hpp"
#include "workers/recorder/recorder.hpp"

namespace gpulab::host {
namespace {

/// With no types, since drivers spell them in their own ways.
KernelInfo signature_of(const KernelCall& call) {
  KernelInfo signature{call.name, {}, call.parameters.size()};
  for (const Parameter& parameter : call.parameters) {
    signature.parameters.push_back({parameter.space, "", parameter.name});
  }
  return signature;
}

}  // namespace

std::optional<Plan> Recorder::plan_for(const KernelState& kernel, Range range, const Fetch& fetch) {
  constexpr std::size_t most_kept_bytes = std::size_t{16} << 20U;
  range.local = range.local[0] == 0 ? usual_group(range) : range.local;
  Plan plan{{}, {{.kernel = kernel.call.name, .range = range, .arguments = {}}}};
  std::vector<std::pair<cl_mem, Access>> planned;
  for (std::size_t index = 0; index < kernel.buffers.size(); ++index) {
    Argument& argument = plan.steps.front().arguments.emplace_back();
    cl_mem buffer = kernel.buffers[index];
    if (buffer == nullptr) {
      argument.value = kernel.values[index];
      if (kernel.call.parameters[index].space == Space::local) {
        argument = LocalMemory{kernel.call.arguments[index].bytes};
      }
      continue;
    }
    const Object& object = objects_.at(buffer);
    const BufferState& place = buffers.at(buffer);
    const Access access{object.number, place.origin, place.origin + place.bytes, true};
    const auto known = std::ranges::find_if(
        planned, [&](const auto& earlier) { return conflict(earlier.second, access); });
    argument = BufferId{static_cast<std::size_t>(known - planned.begin())};
    if (known != planned.end() && known->first == buffer) {
      continue;
    }
    // The simulator's buffers cannot overlap.
    if (known != planned.end() || (kept_bytes_ += place.bytes) > most_kept_bytes) {
      return std::nullopt;
    }
    planned.emplace_back(buffer, access);
    plan.buffers.push_back({.element = Element::u8,
                            .bytes = fetch(buffer, place.bytes),
                            .poisoned = !filled_buffers.contains(object.number),
                            .read_only = (object.flags & CL_MEM_READ_ONLY) != 0});
  }
  return plan;
}

void Recorder::keep_own_launch(const KernelState& kernel, const Range& range, const Fetch& fetch) {
  constexpr std::size_t most_kept_launches = 64;
  if (!setup_.keeps_own_launches || kernel.source.text.empty() ||
      kernel.source.text == setup_.kernel_source ||
      record.own_launches.size() == most_kept_launches) {
    return;
  }
  if (std::optional<Plan> plan = plan_for(kernel, range, fetch)) {
    Job job{kernel.source.text, {signature_of(kernel.call)}, {{std::move(*plan)}}};
    job.options = kernel.source.options;
    record.own_launches.push_back({record.commands.size() - 1, encode(job)});
  }
}

}  // namespace gpulab::host
