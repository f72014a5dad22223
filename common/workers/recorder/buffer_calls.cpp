// Buffers, and the commands that move their bytes.

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "protocol/record/flag_rules.hpp"
#include "workers/recorder/recorder.hpp"

namespace gpulab::host {
namespace {

Access access_to(cl_command_queue queue, cl_mem buffer, std::size_t offset, std::size_t bytes,
                 bool writes) {
  cl_context context = recorder().find(queue, Type::queue).context;
  const std::size_t number = recorder().find(buffer, Type::buffer, context).number;
  const BufferState& state = recorder().buffers.at(buffer);
  if (bytes == 0) {
    refuse(CL_INVALID_VALUE, "a transfer of 0 bytes is enqueued",
           "OpenCL 1.2 has no empty transfers. Skip it when there is nothing to move.");
  }
  if (offset > state.bytes || bytes > state.bytes - offset) {
    refuse(CL_INVALID_VALUE,
           fmt::format("{} bytes from offset {} do not fit in a buffer of {} bytes", bytes, offset,
                       state.bytes),
           offset == 0 ? "A command must stay inside its buffer."
                       : "The offset counts bytes from the start of the buffer. With the size, it "
                         "must stay inside the buffer.");
  }
  return {number, state.origin + offset, state.origin + offset + bytes, writes};
}

Flags flags_of(cl_mem buffer) { return recorder().find(buffer, Type::buffer).flags; }

void require_host_pointer(const void* pointer) {
  if (pointer == nullptr) {
    refuse(CL_INVALID_VALUE, "a transfer is given a null pointer",
           "It needs the address of the host's data.");
  }
}

Recorder::Submit reading(cl_command_queue queue, cl_mem buffer, std::size_t offset) {
  return [=](Flight& flight, cl_uint count, const cl_event* after, cl_event* event) {
    return driver().clEnqueueReadBuffer(queue, buffer, CL_FALSE, offset, flight.bytes.size(),
                                        flight.bytes.data(), count, after, event);
  };
}

Recorder::Submit writing(cl_command_queue queue, cl_mem buffer, std::size_t offset) {
  return [=](Flight& flight, cl_uint count, const cl_event* after, cl_event* event) {
    if (flight.bytes.empty()) {
      return driver().clEnqueueMarkerWithWaitList(queue, count, after, event);
    }
    recorder().note_upload(flight.bytes.data(), flight.bytes.size());
    return driver().clEnqueueWriteBuffer(queue, buffer, CL_FALSE, offset, flight.bytes.size(),
                                         flight.bytes.data(), count, after, event);
  };
}

void require_portable_size(std::size_t bytes) {
  if (bytes == 0 || bytes > largest_portable_buffer) {
    refuse(CL_INVALID_BUFFER_SIZE, fmt::format("a buffer of {} bytes is made", bytes),
           bytes == 0 ? "OpenCL has no empty buffers. Make one only when there are data for it."
                      : "OpenCL 1.2 promises only 128 MiB for one buffer.");
  }
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host,
                      cl_int* error) {
  return serve_creation(__func__, error, [&] {
    Recorder& state = recorder();
    state.find(context, Type::context);
    sustain(vet_buffer_flags(flags, host != nullptr));
    require_portable_size(bytes);
    const std::size_t number = state.record.buffers.size();
    Bytes content(bytes + Recorder::guard_bytes, rubbish_for(number));
    if (host != nullptr) {
      std::memcpy(content.data(), host, bytes);
      state.note_upload(host, bytes);
      state.filled_buffers.insert(number);
    }
    cl_int code = CL_SUCCESS;
    cl_mem buffer = driver().clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                                            content.size(), content.data(), &code);
    require_success(code);
    Object& object = state.adopt(buffer, Type::buffer, context);
    object.number = number;
    object.flags = flags;
    auto* shared = (flags & CL_MEM_USE_HOST_PTR) != 0 ? static_cast<std::uint8_t*>(host) : nullptr;
    state.buffers[buffer] = {.bytes = bytes, .host = shared};
    state.record.buffers.push_back(
        {object.site, bytes, (flags & CL_MEM_COPY_HOST_PTR) != 0, shared != nullptr});
    return buffer;
  });
}

cl_mem clCreateSubBuffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                         const void* info, cl_int* error) {
  return serve_creation(__func__, error, [&] {
    Recorder& state = recorder();
    const Object whole = state.find(parent, Type::buffer);
    const BufferState place = state.buffers.at(parent);
    if (place.is_sub_buffer) {
      refuse(CL_INVALID_MEM_OBJECT, "a sub-buffer is made from a sub-buffer",
             "Make it from the whole buffer, and add the two origins.");
    }
    sustain(vet_sub_buffer_flags(flags, whole.flags));
    require_success(info == nullptr ? CL_INVALID_VALUE : CL_SUCCESS);
    const auto [origin, bytes] = *static_cast<const cl_buffer_region*>(info);
    const bool misaligned = origin % sub_buffer_alignment != 0;
    if (misaligned || origin > place.bytes || bytes > place.bytes - origin) {
      refuse(misaligned ? CL_MISALIGNED_SUB_BUFFER_OFFSET : CL_INVALID_VALUE,
             fmt::format("a sub-buffer of {} bytes starts at {} in a buffer of {}", bytes, origin,
                         place.bytes),
             misaligned ? fmt::format("Some GPUs need it to start at a multiple of {} bytes. "
                                      "CL_DEVICE_MEM_BASE_ADDR_ALIGN gives that in bits.",
                                      sub_buffer_alignment)
                        : "It must lie inside its parent. The region is an origin and a size, both "
                          "in bytes.");
    }
    cl_int code = CL_SUCCESS;
    cl_mem buffer = driver().clCreateSubBuffer(parent, CL_MEM_READ_WRITE, type, info, &code);
    require_success(code);
    Object& object = state.adopt(buffer, Type::buffer, whole.context);
    object.number = whole.number;
    object.flags = with_inherited(flags, whole.flags);
    state.buffers[buffer] = {origin, bytes, place.host == nullptr ? nullptr : place.host + origin,
                             true};
    return buffer;
  });
}

cl_int clGetMemObjectInfo(cl_mem buffer, cl_mem_info what, size_t room, void* value,
                          size_t* needed) {
  return recorder().serve(__func__, [&] {
    const cl_mem_flags flags = flags_of(buffer);
    const BufferState& state = recorder().buffers.at(buffer);
    const auto answer = [&](auto fact) {
      return answer_query(&fact, sizeof fact, room, value, needed);
    };
    require_success(what == CL_MEM_SIZE    ? answer(state.bytes)
                    : what == CL_MEM_FLAGS ? answer(flags)
                    : what == CL_MEM_HOST_PTR
                        ? answer(reinterpret_cast<std::uintptr_t>(state.host))
                        : driver().clGetMemObjectInfo(buffer, what, room, value, needed));
  });
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t bytes, void* host, cl_uint count, const cl_event* list,
                           cl_event* result) {
  return recorder().serve(__func__, [&] {
    const Access access = access_to(queue, buffer, offset, bytes, false);
    sustain(vet_host_access(flags_of(buffer), false));
    require_host_pointer(host);
    recorder().enqueue(queue,
                       {.kind = Command::Kind::read,
                        .blocking = blocking != CL_FALSE,
                        .accesses = {access},
                        .moved_bytes = bytes},
                       {.bytes = Bytes(bytes), .destination = host}, {count, list, result},
                       reading(queue, buffer, offset));
  });
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t bytes, const void* host, cl_uint count, const cl_event* list,
                            cl_event* result) {
  return recorder().serve(__func__, [&] {
    const Access access = access_to(queue, buffer, offset, bytes, true);
    sustain(vet_host_access(flags_of(buffer), true));
    require_host_pointer(host);
    recorder().enqueue(queue,
                       {.kind = Command::Kind::write,
                        .blocking = blocking != CL_FALSE,
                        .accesses = {access},
                        .moved_bytes = bytes},
                       {.bytes = Bytes(bytes), .source = host}, {count, list, result},
                       writing(queue, buffer, offset));
  });
}

cl_int clEnqueueCopyBuffer(cl_command_queue queue, cl_mem source, cl_mem target,
                           size_t source_offset, size_t target_offset, size_t bytes, cl_uint count,
                           const cl_event* list, cl_event* result) {
  return recorder().serve(__func__, [&] {
    const Access from = access_to(queue, source, source_offset, bytes, false);
    const Access to = access_to(queue, target, target_offset, bytes, true);
    require_success(conflict(from, to) ? CL_MEM_COPY_OVERLAP : CL_SUCCESS);
    recorder().enqueue(queue, {.kind = Command::Kind::copy, .accesses = {from, to}}, {},
                       {count, list, result}, [&](Flight& /*flight*/, auto... events) {
                         return driver().clEnqueueCopyBuffer(queue, source, target, source_offset,
                                                             target_offset, bytes, events...);
                       });
  });
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern,
                           size_t pattern_bytes, size_t offset, size_t bytes, cl_uint count,
                           const cl_event* list, cl_event* result) {
  return recorder().serve(__func__, [&] {
    const Access access = access_to(queue, buffer, offset, bytes, true);
    require_host_pointer(pattern);
    recorder().note_upload(pattern, pattern_bytes);
    recorder().enqueue(queue, {.kind = Command::Kind::fill, .accesses = {access}}, {},
                       {count, list, result}, [&](Flight& /*flight*/, auto... events) {
                         return driver().clEnqueueFillBuffer(queue, buffer, pattern, pattern_bytes,
                                                             offset, bytes, events...);
                       });
  });
}

// A map is a read into memory of the recorder's, and an unmap the write back, as on a discrete GPU.
void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                         cl_map_flags flags, size_t offset, size_t bytes, cl_uint count,
                         const cl_event* list, cl_event* result, cl_int* error) {
  return serve_creation(__func__, error, [&]() -> void* {
    Recorder& state = recorder();
    const bool reads = (flags & CL_MAP_READ) != 0;
    const Access access = access_to(queue, buffer, offset, bytes, flags != CL_MAP_READ);
    sustain(vet_map_flags(flags, flags_of(buffer)));
    std::uint8_t* shared = state.buffers.at(buffer).host;
    std::uint8_t* pointer = shared != nullptr
                                ? shared + offset
                                : state.mapped_memory.emplace_back(bytes, rubbish_for(0)).data();
    const std::size_t command =
        state.enqueue(queue,
                      {.kind = Command::Kind::map,
                       .blocking = blocking != CL_FALSE,
                       .accesses = {access},
                       .moved_bytes = reads ? bytes : 0},
                      {.bytes = Bytes(bytes), .destination = pointer}, {count, list, result},
                      reading(queue, buffer, offset));
    state.mappings.push_back({buffer, pointer, offset, access, reads, command});
    return pointer;
  });
}

cl_int clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem buffer, void* pointer, cl_uint count,
                               const cl_event* list, cl_event* result) {
  return recorder().serve(__func__, [&] {
    Recorder& state = recorder();
    state.find(buffer, Type::buffer, state.find(queue, Type::queue).context);
    const auto found =
        std::find_if(state.mappings.begin(), state.mappings.end(), [&](const Mapping& mapping) {
          return mapping.buffer == buffer && mapping.pointer == pointer;
        });
    if (found == state.mappings.end()) {
      refuse(CL_INVALID_VALUE, "this pointer is not an open mapping of this buffer",
             "Unmap once, with the same pointer that the map returned.");
    }
    const Mapping mapping = *found;
    state.mappings.erase(found);
    const std::size_t bytes = mapping.access.writes ? mapping.access.end - mapping.access.begin : 0;
    // To end a mapping that was only read touches nothing.
    state.enqueue(queue,
                  {.kind = Command::Kind::unmap,
                   .accesses = std::vector<Access>(bytes == 0 ? 0 : 1, mapping.access),
                   .subject = std::min(mapping.command, state.record.commands.size()),
                   .moved_bytes = mapping.reads ? 0 : bytes},
                  {.bytes = Bytes(mapping.pointer, mapping.pointer + bytes)}, {count, list, result},
                  writing(queue, buffer, mapping.offset));
  });
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace gpulab::host
