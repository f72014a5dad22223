#pragma once

#include <functional>
#include <mutex>
#include <unordered_map>
#include <utility>

#include "protocol/record/objection.hpp"
#include "workers/sanitizer/journal.hpp"
#include "workers/sanitizer/objects.hpp"
#include "workers/sanitizer/pending_writes.hpp"
#include "workers/sanitizer/simulator_link.hpp"

// The sanitizer stands between a user's program and its driver. The driver keeps all objects and
// does all but run the kernels. One call is served at a time, and each command has ended when its
// call returns, unless it waits for a user event. That is an order which OpenCL always allows.

namespace gpulab::sanitize {

/// Makes the OpenCL call under way fail, and reports it. With no title, the report names the call.
[[noreturn]] void fail(host::Objection objection);
/// For what the driver answers. `explain` may know the cause of a failure.
void require_success(cl_int error,
                     const std::function<std::optional<host::Objection>()>& explain = {});

/// The arguments that every clEnqueue function has.
struct Order {
  cl_command_queue queue = nullptr;
  cl_uint count = 0;
  const cl_event* list = nullptr;
  cl_event* result = nullptr;
};

/// Bytes that the host has mapped.
struct Mapping {
  cl_mem memory = nullptr;
  void* pointer = nullptr;
  std::vector<host::Access> accesses{};
};

class Sanitizer {
 public:
  Sanitizer();

  /// Runs the body of an OpenCL function under the lock, and returns the function's error code.
  cl_int serve(const char* function, const std::function<void()>& body);
  void report(std::string title, std::string advice, bool is_error = true);
  /// From now on the program may order commands and make objects where the sanitizer cannot see.
  void lose_track(const std::string& reason);
  [[nodiscard]] bool has_lost_track() const { return has_lost_track_; }
  /// Whether nothing but the calls that it serves can end or start a command.
  [[nodiscard]] bool sees_all_waits() const {
    return !has_lost_track_ && held_.empty() && closed_gates.empty();
  }

  // objects.cpp
  /// `noun` is what a report on leaks calls it.
  Object& adopt(Object object, const char* noun, std::size_t bytes = 0);
  template <class State>
  Object& adopt(void* handle, cl_context context, State state) {
    return adopt({.handle = handle, .context = context, .state = std::move(state)}, State::noun);
  }
  /// Null for a handle that is unknown or of another type. It may be released.
  template <class State>
  std::shared_ptr<Object> look_up(void* handle) const {
    const auto found = objects_.find(handle);
    return found != objects_.end() && std::holds_alternative<State>(found->second->state)
               ? found->second
               : nullptr;
  }
  /// The same, but the call fails if it is released: a driver might well crash.
  template <class State>
  Object* find(void* handle) const {
    Object* object = look_up<State>(handle).get();
    require_held(object, State::noun, State::invalid);
    return object;
  }
  template <class State>
  State* state_of(void* handle) const {
    Object* object = find<State>(handle);
    return object == nullptr ? nullptr : &std::get<State>(object->state);
  }
  void require_held(const Object* object, const char* noun, cl_int error) const;
  void count_release(Object& object);
  /// For a handle that a call returns although it fails, as PoCL's do. The program may release it.
  void forget(void* handle) { objects_.erase(handle); }

  // commands.cpp
  /// Gives a command to the driver without blocking, and may fill in the command's accesses.
  using Submit = std::function<void(host::Command&, cl_event*)>;
  /// The same as `serve`, for a clEnqueue function. `submit` may still fill in `event`.
  cl_int enqueue(const char* function, const Order& order, host::Command command,
                 const Submit& submit, const EventState& event = {});
  /// The user events that such a command would wait for, and that are not set yet.
  [[nodiscard]] Gates gates_before(const Order& order) const;
  /// The commands behind events.
  [[nodiscard]] std::vector<std::size_t> commands_of(cl_uint count, const cl_event* events) const;
  /// Returns its number.
  std::size_t tell(host::Command command);
  void note_flush(const Object& queue, bool is_explicit);

  const Settings settings;
  Journal journal;
  SimulatorLink simulator;
  PendingWrites pending_writes{journal};
  /// Whether any command may change the host's memory, through a buffer that lies in it.
  bool shares_host_memory = false;
  std::vector<Mapping> mappings;
  /// The user events that are not set yet.
  Gates closed_gates;
  /// Of the kernels that the settings pick.
  std::uint64_t launch_count = 0;
  /// Until a launch with a fault has been traced.
  bool traces = settings.traces;

 private:
  void finish_freed_commands();

  std::recursive_mutex mutex_;
  std::unordered_map<void*, std::shared_ptr<Object>> objects_;
  std::size_t object_count_ = 0;
  std::size_t command_count_ = 0;
  /// Commands that had to wait for user events, and may still be under way.
  std::vector<std::pair<cl_event, Gates>> held_;
  bool has_lost_track_ = false;
};

Sanitizer& sanitizer();

/// `Sanitizer::serve` for a function that returns a handle. `create` gets the place for the
/// driver's error code, and `note` the handle if there is one.
template <class Create, class Note>
auto serve_creation(const char* function, cl_int* error, Create create, Note note) {
  decltype(create(error)) handle = nullptr;
  const cl_int outcome = sanitizer().serve(function, [&] {
    cl_int code = CL_SUCCESS;
    handle = create(&code);
    sanitizer().forget(handle);
    require_success(code);
    note(handle);
  });
  if (error != nullptr) {
    *error = outcome;
  }
  return handle;
}

}  // namespace gpulab::sanitize
