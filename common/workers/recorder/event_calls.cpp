// Markers, barriers, flushes, the host's waits, and questions about events.

#include "workers/recorder/recorder.hpp"

namespace gpulab::host {
namespace {

/// Only the record needs to know the kind: the recorder orders conflicting commands itself.
cl_int enqueue_empty(const char* function, Command::Kind kind, cl_command_queue queue,
                     Recorder::Events events) {
  return recorder().serve(function, [&] {
    recorder().enqueue(queue, {.kind = kind}, {}, events, [&](Flight& /*flight*/, auto... after) {
      return kind == Command::Kind::barrier ? driver().clEnqueueBarrierWithWaitList(queue, after...)
                                            : driver().clEnqueueMarkerWithWaitList(queue, after...);
    });
  });
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint count, const cl_event* list,
                                   cl_event* result) {
  return enqueue_empty(__func__, Command::Kind::marker, queue, {count, list, result});
}

cl_int clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint count, const cl_event* list,
                                    cl_event* result) {
  return enqueue_empty(__func__, Command::Kind::barrier, queue, {count, list, result});
}

cl_int clEnqueueMarker(cl_command_queue queue, cl_event* result) {
  return enqueue_empty(__func__, Command::Kind::marker, queue, {.result = result});
}

cl_int clEnqueueBarrier(cl_command_queue queue) {
  return enqueue_empty(__func__, Command::Kind::barrier, queue, {});
}

cl_int clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event* list) {
  return enqueue_empty(__func__, Command::Kind::barrier, queue, {count, list});
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint /*buffer_count*/,
                                  const cl_mem* /*buffers*/, cl_mem_migration_flags /*flags*/,
                                  cl_uint count, const cl_event* list, cl_event* result) {
  return enqueue_empty(__func__, Command::Kind::migrate, queue, {count, list, result});
}

cl_int clFlush(cl_command_queue queue) {
  return recorder().serve(
      __func__, [&] { recorder().note_flush(recorder().find(queue, Type::queue).number, true); });
}

cl_int clFinish(cl_command_queue queue) {
  return recorder().serve(__func__, [&] {
    const Object& object = recorder().find(queue, Type::queue);
    recorder().add_host_command(
        {.kind = Command::Kind::finish,
         .queue = object.number,
         .in_order = (object.flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0});
  });
}

cl_int clWaitForEvents(cl_uint count, const cl_event* list) {
  return recorder().serve(__func__, [&] {
    if (count == 0) {
      refuse(CL_INVALID_VALUE, "the host waits for an empty list of events",
             "OpenCL treats that as an error. Skip the wait when there is nothing to wait for.");
    }
    recorder().add_host_command(
        {.kind = Command::Kind::wait, .waits = recorder().commands_of(count, list)});
  });
}

cl_int clGetEventInfo(cl_event event, cl_event_info what, size_t room, void* value,
                      size_t* needed) {
  return recorder().serve(__func__, [&] {
    const std::vector<std::size_t> commands = recorder().commands_of(1, &event);
    if (what != CL_EVENT_COMMAND_EXECUTION_STATUS || value == nullptr || commands.empty()) {
      require_success(driver().clGetEventInfo(event, what, room, value, needed));
      return;
    }
    const cl_int status = recorder().poll(commands.front()) ? CL_COMPLETE : CL_RUNNING;
    require_success(answer_query(&status, sizeof status, room, value, needed));
  });
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info what, size_t room, void* value,
                               size_t* needed) {
  return recorder().serve(__func__, [&] {
    if ((recorder().find(event, Type::event).flags & CL_QUEUE_PROFILING_ENABLE) == 0) {
      refuse(CL_PROFILING_INFO_NOT_AVAILABLE,
             "times are read from a queue that does not record them",
             "Make the queue with CL_QUEUE_PROFILING_ENABLE.");
    }
    for (const std::size_t command : recorder().commands_of(1, &event)) {
      recorder().add_host_command({.kind = Command::Kind::profile, .subject = command});
    }
    // Whether it was too early is for the record to say, and not for the timing.
    require_success(driver().clWaitForEvents(1, &event));
    require_success(driver().clGetEventProfilingInfo(event, what, room, value, needed));
  });
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace gpulab::host
