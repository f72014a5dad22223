// The recorder's book of the objects that the answer holds.

#include <fmt/core.h>

#include <algorithm>

#include "workers/recorder/recorder.hpp"

namespace gpulab::host {
namespace {

struct TypeFacts {
  const char* noun;
  cl_int invalid;
};

TypeFacts facts_of(Type type) {
  constexpr std::array<TypeFacts, 6> facts{{{"context", CL_INVALID_CONTEXT},
                                            {"command queue", CL_INVALID_COMMAND_QUEUE},
                                            {"buffer", CL_INVALID_MEM_OBJECT},
                                            {"program", CL_INVALID_PROGRAM},
                                            {"kernel", CL_INVALID_KERNEL},
                                            {"event", CL_INVALID_EVENT}}};
  return facts.at(static_cast<std::size_t>(type));
}

void release_in_driver(void* handle, Type type) {
  switch (type) {
    case Type::context:
      driver().clReleaseContext(static_cast<cl_context>(handle));
      break;
    case Type::queue:
      driver().clReleaseCommandQueue(static_cast<cl_command_queue>(handle));
      break;
    case Type::buffer:
      driver().clReleaseMemObject(static_cast<cl_mem>(handle));
      break;
    case Type::program:
      driver().clReleaseProgram(static_cast<cl_program>(handle));
      break;
    case Type::kernel:
      driver().clReleaseKernel(static_cast<cl_kernel>(handle));
      break;
    case Type::event:
      driver().clReleaseEvent(static_cast<cl_event>(handle));
      break;
  }
}

}  // namespace

Object& Recorder::adopt(void* handle, Type type, cl_context context) {
  return objects_[handle] = {.type = type, .context = context, .site = here(), .call = call_};
}

Object& Recorder::find(void* handle, Type type, cl_context context) {
  const auto [noun, invalid] = facts_of(type);
  const auto found = objects_.find(handle);
  if (found == objects_.end() || found->second.type != type) {
    const char* when_empty =
        type == Type::event
            ? "An event is empty until a command has been enqueued with its "
              "address. A wait list holds a copy of the event as it was when the list was made."
            : "An object is empty if it was only declared, or if the call that makes it failed.";
    refuse(
        invalid,
        fmt::format("this call is given an {} {}", handle == nullptr ? "empty" : "invalid", noun),
        handle == nullptr ? when_empty : "");
  }
  if (found->second.references <= 0 && type != Type::context && type != Type::program) {
    refuse(invalid, fmt::format("this call uses a {} that has been released", noun),
           fmt::format("Keep the object until the last call that needs it.{}",
                       type == Type::buffer ? " setArg does not keep a buffer alive." : ""));
  }
  if (context != nullptr && found->second.context != context) {
    refuse(CL_INVALID_CONTEXT, fmt::format("this call uses another context's {}", noun),
           "Buffers, programs, kernels and events belong to the context in which they were made.");
  }
  return found->second;
}

bool Recorder::is_buffer(void* handle) const {
  const auto found = objects_.find(handle);
  return found != objects_.end() && found->second.type == Type::buffer;
}

void Recorder::count_reference(void* handle, Type type, int change) {
  Object& object = find(handle, type);
  if (object.references + change < (object.call == 0 ? 1 : 0)) {
    refuse(facts_of(type).invalid,
           fmt::format("a {} is released once too often", facts_of(type).noun),
           "Release only what you made or retained. The C++ classes release what they hold.");
  }
  object.references += change;
  if (type == Type::queue && change < 0) {
    note_flush(object.number, false);
  }
}

void Recorder::release_unheld() {
  // Each type goes before those that it was made from.
  for (const Type type :
       {Type::event, Type::kernel, Type::program, Type::buffer, Type::queue, Type::context}) {
    // A context or a program may be reached again through what was made from it.
    const auto is_needed = [&](void* handle) {
      return std::any_of(objects_.begin(), objects_.end(), [&](const auto& entry) {
        return type == Type::context ? entry.first != handle && entry.second.context == handle
                                     : type == Type::program && entry.second.type == Type::kernel;
      });
    };
    for (auto entry = objects_.begin(); entry != objects_.end();) {
      auto& [handle, object] = *entry;
      if (object.type != type || object.references > 0 || is_needed(handle)) {
        ++entry;
        continue;
      }
      release_in_driver(handle, type);
      buffers.erase(static_cast<cl_mem>(handle));
      kernels.erase(static_cast<cl_kernel>(handle));
      sources.erase(static_cast<cl_program>(handle));
      binaries.erase(static_cast<cl_program>(handle));
      entry = objects_.erase(entry);
    }
  }
}

void Recorder::note_holdings() {
  for (const auto& [handle, object] : objects_) {
    if (object.call != 0 && object.references > 0) {
      record.holdings.push_back({facts_of(object.type).noun, object.site, object.call});
    }
  }
}

}  // namespace gpulab::host
