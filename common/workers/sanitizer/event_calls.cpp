// Markers, barriers, flushes, the host's waits, user events, callbacks and questions about events.

#include <future>

#include "workers/sanitizer/sanitizer.hpp"

namespace gpulab::sanitize {
namespace {

using EventCallback = void(CL_CALLBACK*)(cl_event, cl_int, void*);

cl_int enqueue_empty(const char* function, host::Command::Kind kind, const Order& order) {
  const auto submit = kind == host::Command::Kind::barrier ? driver().clEnqueueBarrierWithWaitList
                                                           : driver().clEnqueueMarkerWithWaitList;
  return sanitizer().enqueue(function, order, {.kind = kind},
                             [&](host::Command& /*command*/, cl_event* event) {
                               require_success(submit(order.queue, order.count, order.list, event));
                             });
}

struct PendingCallback {
  EventCallback function = nullptr;
  void* user_data = nullptr;
  /// The command that has ended when it is called, if it says so.
  std::vector<std::size_t> ended;
};

/// A callback may call OpenCL while another thread holds the lock and waits for the driver. So it
/// gets a thread of its own, and the driver's thread waits for that only a while.
void CL_CALLBACK call_back(cl_event event, cl_int status, void* pending) {
  constexpr std::chrono::milliseconds patience(200);
  std::packaged_task<void()> task([=] {
    const std::unique_ptr<PendingCallback> callback(static_cast<PendingCallback*>(pending));
    sanitizer().serve("", [&] {
      sanitizer().tell({.kind = host::Command::Kind::wait, .waits = callback->ended});
    });
    callback->function(event, status, callback->user_data);
    driver().clReleaseEvent(event);
  });
  const std::future<void> done = task.get_future();
  std::thread(std::move(task)).detach();
  done.wait_for(patience);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint count, const cl_event* list,
                                   cl_event* result) {
  return enqueue_empty(__func__, host::Command::Kind::marker, {queue, count, list, result});
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint count, const cl_event* list,
                                    cl_event* result) {
  return enqueue_empty(__func__, host::Command::Kind::barrier, {queue, count, list, result});
}

cl_int clEnqueueMarker(cl_command_queue queue, cl_event* result) {
  return enqueue_empty(__func__, host::Command::Kind::marker, {.queue = queue, .result = result});
}

cl_int clEnqueueBarrier(cl_command_queue queue) {
  return enqueue_empty(__func__, host::Command::Kind::barrier, {queue});
}

cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event* list) {
  return enqueue_empty(__func__, host::Command::Kind::barrier, {queue, count, list});
}

cl_int clFlush(cl_command_queue queue) {
  return sanitizer().serve(__func__, [&] {
    require_success(driver().clFlush(queue));
    if (const Object* object = sanitizer().find<QueueState>(queue)) {
      sanitizer().note_flush(*object, true);
    }
  });
}

// Both waits are outside the lock, since another thread may have to set a user event.
cl_int clFinish(cl_command_queue queue) {
  const cl_int code = driver().clFinish(queue);
  return sanitizer().serve(__func__, [&] {
    if (const Object* object = sanitizer().find<QueueState>(queue)) {
      sanitizer().tell({.kind = host::Command::Kind::finish,
                        .queue = object->number,
                        .in_order = std::get<QueueState>(object->state).in_order});
    }
    require_success(code);
  });
}

cl_int clWaitForEvents(cl_uint count, const cl_event* list) {
  host::Command wait{.kind = host::Command::Kind::wait};
  cl_int code =
      sanitizer().serve(__func__, [&] { wait.waits = sanitizer().commands_of(count, list); });
  if (code != CL_SUCCESS) {
    return code;
  }
  code = driver().clWaitForEvents(count, list);
  return sanitizer().serve(__func__, [&] {
    sanitizer().tell(wait);
    require_success(code);
  });
}

cl_event clCreateUserEvent(cl_context context, cl_int* error) {
  return serve_creation(
      __func__, error, [&](cl_int* code) { return driver().clCreateUserEvent(context, code); },
      [&](cl_event event) {
        Object& object = sanitizer().adopt(event, context, EventState{});
        std::get<EventState>(object.state).gates = {object.number};
        sanitizer().pending_writes.settle();
        sanitizer().closed_gates.insert(object.number);
      });
}

cl_int clSetUserEventStatus(cl_event event, cl_int status) {
  return sanitizer().serve(__func__, [&] {
    const Object* object = sanitizer().find<EventState>(event);
    require_success(driver().clSetUserEventStatus(event, status));
    if (object != nullptr) {
      sanitizer().closed_gates.erase(object->number);
    }
  });
}

cl_int clSetEventCallback(cl_event event, cl_int status, EventCallback function, void* user_data) {
  auto pending = std::make_unique<PendingCallback>(PendingCallback{function, user_data, {}});
  cl_int code = sanitizer().serve(__func__, [&] {
    if (Object* object = sanitizer().find<EventState>(event)) {
      object->may_return = true;
    }
    require_success(function == nullptr ? CL_INVALID_VALUE : driver().clRetainEvent(event));
    pending->ended = sanitizer().commands_of(status == CL_COMPLETE ? 1 : 0, &event);
  });
  if (code != CL_SUCCESS) {
    return code;
  }
  PendingCallback* const given = pending.release();
  code = driver().clSetEventCallback(event, status, call_back, given);
  if (code != CL_SUCCESS) {
    pending.reset(given);
    driver().clReleaseEvent(event);
  }
  return sanitizer().serve(__func__, [&] { require_success(code); });
}

// To a question, an error is an answer like any other, and is not reported.
cl_int clGetEventInfo(cl_event event, cl_event_info what, size_t room, void* value,
                      size_t* needed) {
  cl_int answer = CL_SUCCESS;
  const cl_int code = sanitizer().serve(__func__, [&] {
    EventState* state = sanitizer().state_of<EventState>(event);
    answer = driver().clGetEventInfo(event, what, room, value, needed);
    if (answer != CL_SUCCESS || value == nullptr || state == nullptr || !state->command) {
      return;
    }
    if (what == CL_EVENT_COMMAND_TYPE && state->stands_for != 0) {
      *static_cast<cl_command_type*>(value) = state->stands_for;
    } else if (what == CL_EVENT_COMMAND_EXECUTION_STATUS &&
               *static_cast<cl_int*>(value) <= CL_COMPLETE &&
               !std::exchange(state->was_polled, true)) {
      sanitizer().tell(
          {.kind = host::Command::Kind::wait, .waits = {*state->command}, .polls = true});
    }
  });
  return code == CL_SUCCESS ? answer : code;
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info what, size_t room, void* value,
                               size_t* needed) {
  cl_int answer = CL_SUCCESS;
  const cl_int code = sanitizer().serve(__func__, [&] {
    EventState* state = sanitizer().state_of<EventState>(event);
    answer = driver().clGetEventProfilingInfo(event, what, room, value, needed);
    if (answer != CL_SUCCESS || value == nullptr || state == nullptr || !state->command) {
      return;
    }
    if (what < CL_PROFILING_COMMAND_END) {
      cl_ulong& time = *static_cast<cl_ulong*>(value);
      time -= std::min(time, state->nanoseconds);
    }
    if (!std::exchange(state->was_timed, true)) {
      sanitizer().tell({.kind = host::Command::Kind::profile, .subject = *state->command});
    }
  });
  return code == CL_SUCCESS ? answer : code;
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace gpulab::sanitize
