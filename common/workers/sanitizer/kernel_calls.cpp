// The arguments of kernels, and their launches.

#include <fmt/core.h>

#include <chrono>
#include <cstring>

#include "protocol/record/launch_rules.hpp"
#include "protocol/signature_match.hpp"
#include "workers/sanitizer/simulated_launch.hpp"

namespace gpulab::sanitize {
namespace {

host::GivenArgument summary_of(const GivenValue& given) {
  using Given = host::GivenArgument::Kind;
  host::GivenArgument summary{given.value.empty() ? Given::no_pointer : Given::value, given.bytes};
  std::copy_n(given.value.begin(), std::min(given.value.size(), sizeof summary.value),
              reinterpret_cast<std::uint8_t*>(&summary.value));
  if (given.object && std::holds_alternative<MemoryState>(given.object->state)) {
    summary.kind = Given::buffer;
  }
  return summary;
}

/// For the rules that lab 10 has too.
host::KernelCall call_of(const KernelState& kernel, const KernelInfo& signature) {
  host::KernelCall call{kernel.name, {}, {}};
  for (cl_uint index = 0; index < signature.parameters.size(); ++index) {
    const auto given = kernel.arguments.find(index);
    call.parameters.push_back({signature.parameters[index]});
    call.arguments.push_back(given == kernel.arguments.end() ? host::GivenArgument{}
                                                             : summary_of(given->second));
  }
  return call;
}

/// Only a parameter's type tells a handle from a number with the same bits.
GivenValue given_value(const Parameter* parameter, std::size_t bytes, const void* value) {
  GivenValue given{bytes, value == nullptr ? Bytes() : to_bytes(value, bytes)};
  void* handle = nullptr;
  if (given.value.size() != sizeof handle) {
    return given;
  }
  std::memcpy(&handle, value, sizeof handle);
  if (parameter != nullptr && parameter->type == "sampler_t") {
    sanitizer().find<SamplerState>(handle);
    given.object = sanitizer().look_up<SamplerState>(handle);
  } else if (parameter == nullptr) {
    given.object = sanitizer().look_up<MemoryState>(handle);
  } else if (parameter->space != Space::private_memory) {
    sanitizer().find<MemoryState>(handle);
    given.object = sanitizer().look_up<MemoryState>(handle);
  }
  return given;
}

void set_argument(cl_kernel handle, KernelState& kernel, cl_uint index, std::size_t bytes,
                  const void* value) {
  const KernelInfo* signature = signature_of(kernel);
  const Parameter* parameter = signature != nullptr && index < signature->parameters.size()
                                   ? &signature->parameters[index]
                                   : nullptr;
  GivenValue given = given_value(parameter, bytes, value);
  std::optional<host::Objection> objection;
  if (signature != nullptr && !sanitizer().has_lost_track()) {
    objection = host::vet_argument(call_of(kernel, *signature), index, summary_of(given));
  }
  // A driver would follow what is no handle, and crash.
  if (objection && objection->error == CL_INVALID_MEM_OBJECT && bytes == sizeof(cl_mem)) {
    fail(*objection);
  }
  require_success(driver().clSetKernelArg(handle, index, bytes, value), [&] { return objection; });
  if (objection) {
    sanitizer().report(objection->title, objection->advice);
  }
  kernel.arguments[index] = std::move(given);
}

struct LaunchCall {
  Order order;
  cl_kernel kernel = nullptr;
  cl_uint dimensions = 0;
  const std::size_t* offset = nullptr;
  const std::size_t* global = nullptr;
  const std::size_t* local = nullptr;

  /// Nothing where it has no sizes that a driver could take.
  [[nodiscard]] std::optional<Range> range() const {
    if (dimensions == 0 || dimensions > 3 || global == nullptr) {
      return std::nullopt;
    }
    Range sizes{.dimensions = dimensions};
    for (cl_uint axis = 0; axis < dimensions; ++axis) {
      sizes.global[axis] = global[axis];
      sizes.local[axis] = local == nullptr ? 0 : local[axis];
      sizes.offset[axis] = offset == nullptr ? 0 : offset[axis];
    }
    return sizes;
  }
};

std::optional<host::Objection> why_refused(const KernelState* kernel,
                                           const std::optional<Range>& range, cl_int error) {
  const KernelInfo* signature = kernel == nullptr ? nullptr : signature_of(*kernel);
  if (signature == nullptr || !range) {
    return std::nullopt;
  }
  if (error == CL_INVALID_WORK_GROUP_SIZE && !allows_group(*signature, *range)) {
    const auto [x, y, z] = signature->required_group;
    return host::Objection{
        error,
        fmt::format("{} must be launched in groups of {} by {} by {}", kernel->name, x, y, z),
        "Its reqd_work_group_size says so, and the launch must give that local size."};
  }
  const std::optional<host::Objection> objection =
      host::vet_launch(call_of(*kernel, *signature), *range, nullptr);
  return objection && objection->error == error ? objection : std::nullopt;
}

void require_held_buffers(const KernelState& kernel) {
  const KernelInfo* signature = signature_of(kernel);
  for (const auto& [index, given] : kernel.arguments) {
    const Object* object = given.object.get();
    if (object != nullptr && object->references == 0 && !object->may_return) {
      const bool is_named = signature != nullptr && index < signature->parameters.size();
      fail({CL_INVALID_KERNEL_ARGS,
            fmt::format("{} is launched after its argument {} has been released", kernel.name,
                        is_named ? signature->parameters[index].name : std::to_string(index)),
            "clSetKernelArg does not keep an object alive. Keep it until the launch is enqueued."});
    }
  }
}

/// The driver may write any byte of it.
void assume_written(const Object* object) {
  const auto* memory = object == nullptr ? nullptr : std::get_if<MemoryState>(&object->state);
  if (memory != nullptr && memory->contents) {
    memory->contents->update(memory->extent);
  }
}

bool is_chosen(const std::string& kernel) {
  const Settings& settings = sanitizer().settings;
  return (settings.kernels.empty() || std::ranges::count(settings.kernels, kernel) > 0) &&
         (settings.most_launches == 0 || sanitizer().launch_count++ < settings.most_launches);
}

void launch_on_driver(const LaunchCall& call, const KernelState* kernel, const std::string& reason,
                      cl_event* event) {
  const Order& order = call.order;
  const cl_int code =
      driver().clEnqueueNDRangeKernel(order.queue, call.kernel, call.dimensions, call.offset,
                                      call.global, call.local, order.count, order.list, event);
  require_success(code, [&] { return why_refused(kernel, call.range(), code); });
  if (kernel == nullptr) {
    return;
  }
  for (const auto& [index, given] : kernel->arguments) {
    assume_written(given.object.get());
  }
  Journal& journal = sanitizer().journal;
  journal.tell(UncheckedLaunch{kernel->name, reason, journal.here()});
}

cl_int launch(const char* function, cl_command_type type, const LaunchCall& call) {
  using Clock = std::chrono::steady_clock;
  EventState facts{.stands_for = type};
  const auto submit = [&](host::Command& command, cl_event* event) {
    const Object* object = sanitizer().find<KernelState>(call.kernel);
    if (object == nullptr) {
      return launch_on_driver(call, nullptr, "", event);
    }
    const auto& kernel = std::get<KernelState>(object->state);
    command.kernel = kernel.name;
    require_held_buffers(kernel);
    const std::optional<Range> range = call.range();
    if (!range || !is_chosen(kernel.name)) {
      return launch_on_driver(call, &kernel, range ? "" : "it has no sizes", event);
    }
    const Clock::time_point start = Clock::now();
    if (const std::string reason = SimulatedLaunch(call.order, *object, *range).run(command);
        !reason.empty()) {
      return launch_on_driver(call, &kernel, reason, event);
    }
    facts.nanoseconds =
        static_cast<cl_ulong>(std::chrono::nanoseconds(Clock::now() - start).count());
    require_success(driver().clEnqueueMarkerWithWaitList(call.order.queue, 0, nullptr, event));
  };
  return sanitizer().enqueue(function, call.order, {.kind = host::Command::Kind::launch}, submit,
                             facts);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t bytes, const void* value) {
  return sanitizer().serve(__func__, [&] {
    if (KernelState* state = sanitizer().state_of<KernelState>(kernel)) {
      set_argument(kernel, *state, index, bytes, value);
    } else {
      require_success(driver().clSetKernelArg(kernel, index, bytes, value));
    }
  });
}

cl_int clSetKernelArgSVMPointer(cl_kernel kernel, cl_uint index, const void* pointer) {
  return sanitizer().serve(__func__, [&] {
    if (KernelState* state = sanitizer().state_of<KernelState>(kernel)) {
      state->arguments.erase(index);
    }
    require_success(driver().clSetKernelArgSVMPointer(kernel, index, pointer));
  });
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local,
                              cl_uint count, const cl_event* list, cl_event* result) {
  return launch(__func__, CL_COMMAND_NDRANGE_KERNEL,
                {{queue, count, list, result}, kernel, dimensions, offset, global, local});
}

cl_int clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint count, const cl_event* list,
                     cl_event* result) {
  const std::size_t one = 1;
  return launch(__func__, CL_COMMAND_TASK,
                {{queue, count, list, result}, kernel, 1, nullptr, &one, &one});
}

cl_int clEnqueueNativeKernel(cl_command_queue queue, void(CL_CALLBACK* function)(void*),
                             void* arguments, size_t bytes, cl_uint buffer_count,
                             const cl_mem* buffers, const void** places, cl_uint count,
                             const cl_event* list, cl_event* result) {
  const host::Command native{.kind = host::Command::Kind::launch, .kernel = "a native kernel"};
  const auto submit = [&](host::Command& /*command*/, cl_event* event) {
    sanitizer().pending_writes.settle();
    require_success(driver().clEnqueueNativeKernel(queue, function, arguments, bytes, buffer_count,
                                                   buffers, places, count, list, event));
    for (cl_mem buffer : std::span(buffers, buffer_count)) {
      assume_written(sanitizer().find<MemoryState>(buffer));
    }
    Journal& journal = sanitizer().journal;
    journal.tell(UncheckedLaunch{native.kernel, "it is not OpenCL C", journal.here()});
  };
  return sanitizer().enqueue(__func__, {queue, count, list, result}, native, submit);
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace gpulab::sanitize
