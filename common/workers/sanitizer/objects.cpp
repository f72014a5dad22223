// The book of the program's objects, and its reference counts.

#include <fmt/core.h>

#include "workers/sanitizer/sanitizer.hpp"

namespace gpulab::sanitize {
namespace {

template <class State, class Handle>
cl_int retain(const char* function, Handle handle, cl_int (*in_driver)(Handle)) {
  return sanitizer().serve(function, [&] {
    Object* object = sanitizer().find<State>(handle);
    require_success(in_driver(handle));
    if (object != nullptr) {
      ++object->references;
    }
  });
}

template <class State, class Handle>
cl_int release(const char* function, Handle handle, cl_int (*in_driver)(Handle)) {
  Sanitizer& state = sanitizer();
  const cl_int code = state.serve(function, [&] {
    if (handle == nullptr) {
      state.report(fmt::format("{} is given a null handle", function),
                   "The call fails, and does no harm. Release only what you have made.", false);
    }
    const std::shared_ptr<Object> object = state.look_up<State>(handle);
    if (object && object->references > 0) {
      state.count_release(*object);
    } else if (object && !state.has_lost_track()) {
      fail({State::invalid, fmt::format("the {} is released once too often", State::noun),
            "Release only what you made or retained. The C++ classes release what they hold."});
    }
  });
  // Outside the lock, since the driver may call the program back.
  return code == CL_SUCCESS ? in_driver(handle) : code;
}

}  // namespace

Object& Sanitizer::adopt(Object object, const char* noun, std::size_t bytes) {
  object.number = ++object_count_;
  object.may_return = std::holds_alternative<ContextState>(object.state) ||
                      std::holds_alternative<QueueState>(object.state) ||
                      std::holds_alternative<ProgramState>(object.state);
  journal.tell(Made{object.number, noun, journal.here(), bytes});
  std::shared_ptr<Object>& entry = objects_[object.handle];
  entry = std::make_shared<Object>(std::move(object));
  return *entry;
}

void Sanitizer::require_held(const Object* object, const char* noun, cl_int error) const {
  if (object != nullptr && object->references == 0 && !object->may_return && !has_lost_track_) {
    fail({error, fmt::format("the {} that this call uses has been released", noun),
          "Keep the object until the last call that needs it."});
  }
}

void Sanitizer::count_release(Object& object) {
  if (std::holds_alternative<QueueState>(object.state)) {
    note_flush(object, false);
  }
  if (--object.references > 0) {
    return;
  }
  journal.tell(Released{object.number});
  std::erase_if(mappings, [&](const Mapping& mapping) { return mapping.memory == object.handle; });
  if (has_lost_track_ && !object.may_return) {
    // The driver may give its address to an object that the sanitizer never sees made.
    objects_.erase(object.handle);
  } else if (!object.may_return || std::holds_alternative<ProgramState>(object.state)) {
    // Its entry stays, to tell a later use.
    std::visit([](auto& state) { state = {}; }, object.state);
  }
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

#define GPULAB_COUNTED(Name, Handle, State)                            \
  cl_int clRetain##Name(Handle handle) {                               \
    return retain<State>(__func__, handle, driver().clRetain##Name);   \
  }                                                                    \
  cl_int clRelease##Name(Handle handle) {                              \
    return release<State>(__func__, handle, driver().clRelease##Name); \
  }
GPULAB_COUNTED(Context, cl_context, ContextState)
GPULAB_COUNTED(CommandQueue, cl_command_queue, QueueState)
GPULAB_COUNTED(MemObject, cl_mem, MemoryState)
GPULAB_COUNTED(Sampler, cl_sampler, SamplerState)
GPULAB_COUNTED(Program, cl_program, ProgramState)
GPULAB_COUNTED(Kernel, cl_kernel, KernelState)
GPULAB_COUNTED(Event, cl_event, EventState)
#undef GPULAB_COUNTED
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace gpulab::sanitize
