// The commands that move the bytes of buffers and images.

#include "workers/sanitizer/sanitizer.hpp"
#include "workers/sanitizer/touch.hpp"

namespace gpulab::sanitize {
namespace {

using Kind = host::Command::Kind;

/// `submit` takes the last three arguments of its clEnqueue function.
template <class Submit>
cl_int transfer(const char* function, const Order& order, Kind kind, cl_bool blocking,
                std::initializer_list<Touch> touches, Submit submit) {
  const auto submit_and_note = [&](host::Command& command, cl_event* event) {
    std::optional<host::Objection> objection;
    for (const Touch& touch : touches) {
      // This also refuses a released object.
      objection = touch.objection() ? touch.objection() : objection;
    }
    require_success(submit(order.count, order.list, event), [&] { return objection; });
    for (const Touch& touch : touches) {
      std::ranges::copy(touch.carry_out(), std::back_inserter(command.accesses));
    }
  };
  return sanitizer().enqueue(function, order, {.kind = kind, .blocking = blocking != CL_FALSE},
                             submit_and_note);
}

/// `submit` also takes the place for an error code, and returns the pointer.
template <class Submit>
void* map(const char* function, const Order& order, cl_bool blocking, const Touch& touch,
          cl_int* error, Submit submit) {
  void* pointer = nullptr;
  const cl_int outcome =
      transfer(function, order, Kind::map, blocking, {touch}, [&](auto... events) {
        cl_int code = CL_SUCCESS;
        pointer = submit(events..., &code);
        if (code == CL_SUCCESS) {
          sanitizer().mappings.push_back({touch.memory, pointer, touch.carry_out()});
        }
        return code;
      });
  if (error != nullptr) {
    *error = outcome;
  }
  return outcome == CL_SUCCESS ? pointer : nullptr;
}

/// Drivers take a map with no flag as one for reading and writing.
bool may_write(cl_map_flags flags) { return flags != CL_MAP_READ; }

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t bytes, void* host, cl_uint count, const cl_event* list,
                           cl_event* result) {
  return transfer(__func__, {queue, count, list, result}, Kind::read, blocking,
                  {Touch::bytes(buffer, false, offset, bytes)}, [&](auto... events) {
                    return driver().clEnqueueReadBuffer(queue, buffer, CL_FALSE, offset, bytes,
                                                        host, events...);
                  });
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t bytes, const void* host, cl_uint count, const cl_event* list,
                            cl_event* result) {
  return transfer(
      __func__, {queue, count, list, result}, Kind::write, blocking,
      {Touch::bytes(buffer, true, offset, bytes)}, [&](auto... events) {
        const cl_int code =
            driver().clEnqueueWriteBuffer(queue, buffer, CL_FALSE, offset, bytes, host, events...);
        if (code == CL_SUCCESS && blocking == CL_FALSE && sanitizer().sees_all_waits()) {
          sanitizer().pending_writes.add(host, bytes);
        }
        return code;
      });
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem source, cl_mem target, size_t from,
                           size_t to, size_t bytes, cl_uint count, const cl_event* list,
                           cl_event* result) {
  return transfer(__func__, {queue, count, list, result}, Kind::copy, CL_FALSE,
                  {Touch::bytes(source, false, from, bytes), Touch::bytes(target, true, to, bytes)},
                  [&](auto... events) {
                    return driver().clEnqueueCopyBuffer(queue, source, target, from, to, bytes,
                                                        events...);
                  });
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern,
                           size_t pattern_bytes, size_t offset, size_t bytes, cl_uint count,
                           const cl_event* list, cl_event* result) {
  return transfer(__func__, {queue, count, list, result}, Kind::fill, CL_FALSE,
                  {Touch::bytes(buffer, true, offset, bytes)}, [&](auto... events) {
                    return driver().clEnqueueFillBuffer(queue, buffer, pattern, pattern_bytes,
                                                        offset, bytes, events...);
                  });
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                               const size_t* origin, const size_t* host_origin,
                               const size_t* region, size_t row, size_t slice, size_t host_row,
                               size_t host_slice, void* host, cl_uint count, const cl_event* list,
                               cl_event* result) {
  return transfer(__func__, {queue, count, list, result}, Kind::read, blocking,
                  {Touch::box(buffer, false, origin, region, row, slice)}, [&](auto... events) {
                    return driver().clEnqueueReadBufferRect(queue, buffer, CL_FALSE, origin,
                                                            host_origin, region, row, slice,
                                                            host_row, host_slice, host, events...);
                  });
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                const size_t* origin, const size_t* host_origin,
                                const size_t* region, size_t row, size_t slice, size_t host_row,
                                size_t host_slice, const void* host, cl_uint count,
                                const cl_event* list, cl_event* result) {
  return transfer(__func__, {queue, count, list, result}, Kind::write, blocking,
                  {Touch::box(buffer, true, origin, region, row, slice)}, [&](auto... events) {
                    return driver().clEnqueueWriteBufferRect(queue, buffer, CL_FALSE, origin,
                                                             host_origin, region, row, slice,
                                                             host_row, host_slice, host, events...);
                  });
}

cl_int clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem source, cl_mem target,
                               const size_t* from, const size_t* to, const size_t* region,
                               size_t from_row, size_t from_slice, size_t to_row, size_t to_slice,
                               cl_uint count, const cl_event* list, cl_event* result) {
  return transfer(__func__, {queue, count, list, result}, Kind::copy, CL_FALSE,
                  {Touch::box(source, false, from, region, from_row, from_slice),
                   Touch::box(target, true, to, region, to_row, to_slice)},
                  [&](auto... events) {
                    return driver().clEnqueueCopyBufferRect(queue, source, target, from, to, region,
                                                            from_row, from_slice, to_row, to_slice,
                                                            events...);
                  });
}

cl_int clEnqueueReadImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                          const size_t* origin, const size_t* region, size_t host_row,
                          size_t host_slice, void* host, cl_uint count, const cl_event* list,
                          cl_event* result) {
  return transfer(__func__, {queue, count, list, result}, Kind::read, blocking,
                  {Touch::box(image, false, origin, region)}, [&](auto... events) {
                    return driver().clEnqueueReadImage(queue, image, CL_FALSE, origin, region,
                                                       host_row, host_slice, host, events...);
                  });
}

cl_int clEnqueueWriteImage(cl_command_queue queue, cl_mem image, cl_bool blocking,
                           const size_t* origin, const size_t* region, size_t host_row,
                           size_t host_slice, const void* host, cl_uint count, const cl_event* list,
                           cl_event* result) {
  return transfer(__func__, {queue, count, list, result}, Kind::write, blocking,
                  {Touch::box(image, true, origin, region)}, [&](auto... events) {
                    return driver().clEnqueueWriteImage(queue, image, CL_FALSE, origin, region,
                                                        host_row, host_slice, host, events...);
                  });
}

cl_int clEnqueueFillImage(cl_command_queue queue, cl_mem image, const void* colour,
                          const size_t* origin, const size_t* region, cl_uint count,
                          const cl_event* list, cl_event* result) {
  return transfer(__func__, {queue, count, list, result}, Kind::fill, CL_FALSE,
                  {Touch::box(image, true, origin, region)}, [&](auto... events) {
                    return driver().clEnqueueFillImage(queue, image, colour, origin, region,
                                                       events...);
                  });
}

cl_int clEnqueueCopyImage(cl_command_queue queue, cl_mem source, cl_mem target, const size_t* from,
                          const size_t* to, const size_t* region, cl_uint count,
                          const cl_event* list, cl_event* result) {
  return transfer(__func__, {queue, count, list, result}, Kind::copy, CL_FALSE,
                  {Touch::box(source, false, from, region), Touch::box(target, true, to, region)},
                  [&](auto... events) {
                    return driver().clEnqueueCopyImage(queue, source, target, from, to, region,
                                                       events...);
                  });
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer,
                                  const size_t* origin, const size_t* region, size_t offset,
                                  cl_uint count, const cl_event* list, cl_event* result) {
  return transfer(__func__, {queue, count, list, result}, Kind::copy, CL_FALSE,
                  {Touch::box(image, false, origin, region),
                   Touch::pixels(buffer, true, offset, image, region)},
                  [&](auto... events) {
                    return driver().clEnqueueCopyImageToBuffer(queue, image, buffer, origin, region,
                                                               offset, events...);
                  });
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem buffer, cl_mem image,
                                  size_t offset, const size_t* origin, const size_t* region,
                                  cl_uint count, const cl_event* list, cl_event* result) {
  return transfer(__func__, {queue, count, list, result}, Kind::copy, CL_FALSE,
                  {Touch::pixels(buffer, false, offset, image, region),
                   Touch::box(image, true, origin, region)},
                  [&](auto... events) {
                    return driver().clEnqueueCopyBufferToImage(queue, buffer, image, offset, origin,
                                                               region, events...);
                  });
}

void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                         cl_map_flags flags, size_t offset, size_t bytes, cl_uint count,
                         const cl_event* list, cl_event* result, cl_int* error) {
  return map(__func__, {queue, count, list, result}, blocking,
             Touch::bytes(buffer, may_write(flags), offset, bytes), error, [&](auto... rest) {
               return driver().clEnqueueMapBuffer(queue, buffer, CL_FALSE, flags, offset, bytes,
                                                  rest...);
             });
}

void* clEnqueueMapImage(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                        const size_t* origin, const size_t* region, size_t* row_pitch,
                        size_t* slice_pitch, cl_uint count, const cl_event* list, cl_event* result,
                        cl_int* error) {
  return map(__func__, {queue, count, list, result}, blocking,
             Touch::box(image, may_write(flags), origin, region), error, [&](auto... rest) {
               return driver().clEnqueueMapImage(queue, image, CL_FALSE, flags, origin, region,
                                                 row_pitch, slice_pitch, rest...);
             });
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem memory, void* pointer, cl_uint count,
                               const cl_event* list, cl_event* result) {
  const auto submit = [&](host::Command& command, cl_event* event) {
    sanitizer().find<MemoryState>(memory);
    require_success(driver().clEnqueueUnmapMemObject(queue, memory, pointer, count, list, event));
    std::vector<Mapping>& mappings = sanitizer().mappings;
    const auto ended = std::ranges::find_if(mappings, [&](const Mapping& mapping) {
      return mapping.memory == memory && mapping.pointer == pointer;
    });
    if (ended != mappings.end()) {
      // To end a mapping that was only read touches nothing.
      std::ranges::copy_if(ended->accesses, std::back_inserter(command.accesses),
                           &host::Access::writes);
      mappings.erase(ended);
    }
  };
  return sanitizer().enqueue(__func__, {queue, count, list, result}, {.kind = Kind::unmap}, submit);
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint memory_count,
                                  const cl_mem* memories, cl_mem_migration_flags flags,
                                  cl_uint count, const cl_event* list, cl_event* result) {
  return transfer(
      __func__, {queue, count, list, result}, Kind::migrate, CL_FALSE, {}, [&](auto... events) {
        return driver().clEnqueueMigrateMemObjects(queue, memory_count, memories, flags, events...);
      });
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace gpulab::sanitize
