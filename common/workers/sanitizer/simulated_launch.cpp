#include "workers/sanitizer/simulated_launch.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include "protocol/record/launch_rules.hpp"
#include "protocol/signature_match.hpp"
#include "workers/sanitizer/device_memory.hpp"

namespace gpulab::sanitize {
namespace {

/// The simulator counts groups, and the bytes of a buffer, in 32 bits.
constexpr std::size_t largest_count = std::numeric_limits<uint>::max();

std::size_t group_limit(const Object& kernel, cl_device_id device) {
  return ask<std::size_t>(driver().clGetKernelWorkGroupInfo, static_cast<cl_kernel>(kernel.handle),
                          device, CL_KERNEL_WORK_GROUP_SIZE);
}

/// Has the driver check the wait list.
bool has_waited_for(const Order& order) {
  cl_event marker = nullptr;
  if (driver().clEnqueueMarkerWithWaitList(order.queue, order.count, order.list, &marker) !=
      CL_SUCCESS) {
    return false;
  }
  return wait_and_release(marker) == CL_SUCCESS;
}

void print_for_kernel(const std::string& text) {
  try {
    os::write_all(STDOUT_FILENO, text);
  } catch (const std::system_error&) {
    // As for the program's own printf, a closed output is no error.
  }
}

}  // namespace

const KernelInfo* signature_of(const KernelState& kernel) {
  return kernel.executable ? find_kernel(kernel.executable->kernels, kernel.name) : nullptr;
}

bool SimulatedLaunch::is_valid(const KernelInfo& signature, cl_device_id device) const {
  const auto axis_limits = ask<std::array<std::size_t, 8>>(driver().clGetDeviceInfo, device,
                                                           CL_DEVICE_MAX_WORK_ITEM_SIZES);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (range_.global[axis] == 0 || range_.local[axis] == 0 ||
        range_.global[axis] % range_.local[axis] != 0 || range_.local[axis] > axis_limits[axis] ||
        range_.offset[axis] + range_.global[axis] < range_.offset[axis]) {
      return false;
    }
  }
  const auto local_bytes =
      ask<cl_ulong>(driver().clGetKernelWorkGroupInfo, static_cast<cl_kernel>(object_.handle),
                    device, CL_KERNEL_LOCAL_MEM_SIZE);
  return allows_group(signature, range_) && volume(range_.local) <= group_limit(object_, device) &&
         local_bytes <= ask<cl_ulong>(driver().clGetDeviceInfo, device, CL_DEVICE_LOCAL_MEM_SIZE);
}

BufferId SimulatedLaunch::add_buffer(const Object& memory, const std::string& name) {
  const auto known = std::ranges::find(buffers_, &memory);
  const auto index = static_cast<std::size_t>(known - buffers_.begin());
  if (known == buffers_.end()) {
    const auto& state = std::get<MemoryState>(memory.state);
    buffers_.push_back(&memory);
    plan_.buffers.push_back({.element = Element::u8,
                             .bytes = {},
                             .read_only = (state.flags & CL_MEM_READ_ONLY) != 0,
                             .name = name,
                             .image = state.image});
  }
  return {index};
}

std::string SimulatedLaunch::lay_out(const KernelInfo& signature) {
  Step launch{.kernel = kernel_.name, .range = range_, .arguments = {}};
  for (cl_uint index = 0; index < signature.parameters.size(); ++index) {
    const Parameter& parameter = signature.parameters[index];
    const auto found = kernel_.arguments.find(index);
    if (found == kernel_.arguments.end()) {
      return "its argument " + parameter.name + " is not set with clSetKernelArg";
    }
    const GivenValue& given = found->second;
    const Object* object = given.object.get();
    Argument& argument = launch.arguments.emplace_back();
    if (parameter.space == Space::local) {
      argument = LocalMemory{given.bytes};
    } else if (object != nullptr && std::holds_alternative<SamplerState>(object->state)) {
      argument = Argument(std::get<SamplerState>(object->state).sampler);
    } else if (parameter.space == Space::private_memory) {
      argument.element = Element::u8;
      argument.value = given.value;
    } else if (object != nullptr && object->context == object_.context &&
               std::get<MemoryState>(object->state).contents) {
      argument = add_buffer(*object, parameter.name);
      if (memory(argument.buffer).bytes() > largest_count) {
        return "its buffer " + parameter.name + " has 4 GiB or more";
      }
    } else if (std::ranges::count(given.value, 0) != std::ssize(given.value)) {
      return "its argument " + parameter.name + " is not a buffer or an image of its context";
    }
  }
  plan_.steps = {launch};
  return {};
}

/// The simulator has a copy of each, and would not see one's writes in the other.
bool SimulatedLaunch::has_written_overlap(const std::vector<Footprint>& footprints) const {
  for (std::size_t written = 0; written < buffers_.size(); ++written) {
    const MemoryState& one = memory(written);
    const Extent changed = footprints[written].changed;
    for (std::size_t index = 0; index < buffers_.size() && changed.end > 0; ++index) {
      const MemoryState& other = memory(index);
      if (index != written && one.contents == other.contents &&
          one.extent.begin + changed.begin < other.extent.end &&
          other.extent.begin < one.extent.begin + changed.end) {
        return true;
      }
    }
  }
  return false;
}

void SimulatedLaunch::report_barred_use(std::size_t buffer, const Footprint& footprint,
                                        std::span<const host::Access> accesses) const {
  const std::string& name = plan_.buffers[buffer].name;
  if ((memory(buffer).flags & CL_MEM_WRITE_ONLY) != 0 && !footprint.reads.empty()) {
    sanitizer().report(
        fmt::format("{} reads {}, a buffer that was made CL_MEM_WRITE_ONLY", kernel_.name, name),
        "OpenCL leaves that undefined. These flags say what kernels do with a buffer, not what the "
        "host does.");
  }
  for (const Mapping& mapping : sanitizer().mappings) {
    if (std::ranges::find_first_of(accesses, mapping.accesses, host::conflict) != accesses.end()) {
      sanitizer().report(
          fmt::format("{} is launched while its buffer {} is mapped", kernel_.name, name),
          "Mapped bytes belong to the host. Unmap them before the launch.");
    }
  }
}

void SimulatedLaunch::take_over(std::size_t buffer, const SimulatorLink::Result& result,
                                host::Command& command) {
  const MemoryState& state = memory(buffer);
  const Footprint& footprint = result.footprints[buffer];
  const std::size_t origin = state.extent.begin;
  if (const auto& [bytes, unset] = result.changes[buffer]; !bytes.empty()) {
    store(order_.queue, *buffers_[buffer], footprint.changed.begin, bytes);
    state.contents->update({origin + footprint.changed.begin, origin + footprint.changed.end},
                           unset);
  }
  const std::size_t first = command.accesses.size();
  for (const bool writes : {false, true}) {
    for (const auto [begin, end] : writes ? footprint.writes : footprint.reads) {
      command.accesses.push_back({state.contents->object(), origin + begin, origin + end, writes});
      command.parameters.push_back(plan_.buffers[buffer].name);
    }
  }
  report_barred_use(buffer, footprint, std::span(command.accesses).subspan(first));
}

std::string SimulatedLaunch::run(host::Command& command) {
  Sanitizer& state = sanitizer();
  if (!kernel_.executable) {
    return "its program was made from a binary, and not from source";
  }
  state.simulator.compile(kernel_.executable);
  if (!kernel_.executable->obstacle.empty()) {
    return kernel_.executable->obstacle;
  }
  const KernelInfo* signature = signature_of(kernel_);
  const Object* queue = state.find<QueueState>(order_.queue);
  if (signature == nullptr) {
    return "the simulator's compiler sees no such kernel";
  }
  if (queue == nullptr || queue->context != object_.context) {
    return "its queue is not known";
  }
  if (!state.gates_before(order_).empty()) {
    return "it waits for a user event that is not set yet";
  }
  cl_device_id device = std::get<QueueState>(queue->state).device;
  if (range_.local[0] == 0) {
    range_.local = host::usual_group(range_, group_limit(object_, device));
  }
  if (!is_valid(*signature, device)) {
    return "OpenCL 1.2 does not allow its sizes";
  }
  if (volume(range_.local) > largest_simulated_group ||
      volume(range_.global) / volume(range_.local) > largest_count) {
    return "its groups are too large or too many for the simulator";
  }
  if (std::string obstacle = lay_out(*signature); !obstacle.empty()) {
    return obstacle;
  }
  if (!has_waited_for(order_)) {
    return "a command that it waits for has failed";
  }

  state.journal.tell(Advance{kernel_.name, 0, volume(range_.global) / volume(range_.local)});
  SimulatorLink::Result result = state.simulator.simulate(
      {kernel_.executable->number, {plan_}, state.traces}, [&](const Channel& channel) {
        for (std::size_t buffer = 0; buffer < buffers_.size(); ++buffer) {
          channel.send_frame(fetch(order_.queue, *buffers_[buffer]));
          channel.send_frame(memory(buffer).contents->unset_in(memory(buffer).extent));
        }
      });
  if (!result.obstacle.empty()) {
    return result.obstacle;
  }
  if (has_written_overlap(result.footprints)) {
    return "it writes to a sub-buffer that overlaps another of its arguments";
  }
  for (std::size_t buffer = 0; buffer < buffers_.size(); ++buffer) {
    take_over(buffer, result, command);
  }
  for (const std::string& misfit : result.misfits) {
    state.report(misfit,
                 "An argument is copied byte for byte, so the host's structure needs the same "
                 "members and padding. Use the cl_ types, such as cl_float4.");
  }
  state.traces = state.traces && !shows_undefined_behaviour(result.outcome);
  print_for_kernel(result.printed);
  state.journal.tell(CheckedLaunch{
      kernel_.executable->number, state.journal.here(), {plan_}, std::move(result.outcome)});
  return {};
}

}  // namespace gpulab::sanitize
