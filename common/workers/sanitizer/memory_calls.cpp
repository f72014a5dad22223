// The making of buffers and images.

#include "protocol/record/flag_rules.hpp"
#include "workers/sanitizer/sanitizer.hpp"

namespace gpulab::sanitize {
namespace {

ImageFormat format_of(cl_mem image, cl_mem_object_type type) {
  using Kind = ImageFormat::Kind;
  const auto size = [&](cl_image_info what) {
    return ask<std::size_t>(driver().clGetImageInfo, image, what);
  };
  const auto [order, channel] =
      ask<cl_image_format>(driver().clGetImageInfo, image, CL_IMAGE_FORMAT);
  const std::size_t width = size(CL_IMAGE_WIDTH);
  switch (type) {
    case CL_MEM_OBJECT_IMAGE1D:
      return {Kind::line, order, channel, {width, 1, 1}};
    case CL_MEM_OBJECT_IMAGE1D_BUFFER:
      return {Kind::line_buffer, order, channel, {width, 1, 1}};
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
      return {Kind::line_array, order, channel, {width, size(CL_IMAGE_ARRAY_SIZE), 1}};
    case CL_MEM_OBJECT_IMAGE2D:
      return {Kind::plane, order, channel, {width, size(CL_IMAGE_HEIGHT), 1}};
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
      return {Kind::plane_array,
              order,
              channel,
              {width, size(CL_IMAGE_HEIGHT), size(CL_IMAGE_ARRAY_SIZE)}};
    default:
      return {Kind::volume, order, channel, {width, size(CL_IMAGE_HEIGHT), size(CL_IMAGE_DEPTH)}};
  }
}

/// `parent` is the buffer whose bytes it shares, if there is one.
void adopt_memory(cl_mem memory, cl_mem_flags flags, cl_mem parent = nullptr) {
  Sanitizer& state = sanitizer();
  const auto query = driver().clGetMemObjectInfo;
  state.shares_host_memory = state.shares_host_memory || (flags & CL_MEM_USE_HOST_PTR) != 0;
  MemoryState facts{.flags = flags};
  auto bytes = ask<std::size_t>(query, memory, CL_MEM_SIZE);
  std::size_t origin = 0;
  if (const auto type = ask<cl_mem_object_type>(query, memory, CL_MEM_TYPE);
      type != CL_MEM_OBJECT_BUFFER) {
    facts.image = format_of(memory, type);
    bytes = volume(facts.image.size) *
            ask<std::size_t>(driver().clGetImageInfo, memory, CL_IMAGE_ELEMENT_SIZE);
  } else if (parent != nullptr) {
    origin = ask<std::size_t>(query, memory, CL_MEM_OFFSET);
  }

  Object* whole = state.find<MemoryState>(parent);
  const bool fits_parent =
      whole != nullptr && (!facts.is_image() || facts.image.kind == ImageFormat::Kind::line_buffer);
  if (whole != nullptr) {
    whole->may_return = true;
    const auto& shared = std::get<MemoryState>(whole->state);
    facts.flags = host::with_inherited(flags, shared.flags);
    if (fits_parent) {
      facts.contents = shared.contents;
      origin += shared.extent.begin;
    } else if (shared.contents) {
      // A later version's image over a buffer. Its writes cannot be followed.
      shared.contents->update(shared.extent);
    }
  }
  facts.extent = {origin, origin + bytes};
  Object& object = state.adopt(
      {.handle = memory, .context = ask<cl_context>(query, memory, CL_MEM_CONTEXT), .state = facts},
      facts.is_image() ? "image" : MemoryState::noun, bytes);
  if (!fits_parent) {
    const bool filled = (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0;
    std::get<MemoryState>(object.state).contents =
        std::make_shared<Contents>(object.number, facts.extent.end, filled || parent != nullptr);
  }
}

template <class Create>
cl_mem serve_memory(const char* function, cl_mem_flags flags, const void* host, cl_mem parent,
                    cl_int* error, Create create) {
  return serve_creation(
      function, error,
      [&](cl_int* code) {
        sanitizer().find<MemoryState>(parent);
        cl_mem memory = create(code);
        require_success(*code, [&] { return host::vet_buffer_flags(flags, host != nullptr); });
        return memory;
      },
      [&](cl_mem memory) { adopt_memory(memory, flags, parent); });
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host,
                      cl_int* error) {
  return serve_memory(__func__, flags, host, nullptr, error, [&](cl_int* code) {
    return driver().clCreateBuffer(context, flags, bytes, host, code);
  });
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties* properties,
                                    cl_mem_flags flags, size_t bytes, void* host, cl_int* error) {
  return serve_memory(__func__, flags, host, nullptr, error, [&](cl_int* code) {
    return driver().clCreateBufferWithProperties(context, properties, flags, bytes, host, code);
  });
}

cl_mem clCreateSubBuffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                         const void* region, cl_int* error) {
  return serve_memory(__func__, flags, nullptr, parent, error, [&](cl_int* code) {
    return driver().clCreateSubBuffer(parent, flags, type, region, code);
  });
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                     const cl_image_desc* shape, void* host, cl_int* error) {
  return serve_memory(__func__, flags, host, shape == nullptr ? nullptr : shape->buffer, error,
                      [&](cl_int* code) {
                        return driver().clCreateImage(context, flags, format, shape, host, code);
                      });
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties* properties,
                                   cl_mem_flags flags, const cl_image_format* format,
                                   const cl_image_desc* shape, void* host, cl_int* error) {
  return serve_memory(__func__, flags, host, shape == nullptr ? nullptr : shape->buffer, error,
                      [&](cl_int* code) {
                        return driver().clCreateImageWithProperties(context, properties, flags,
                                                                    format, shape, host, code);
                      });
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                       size_t width, size_t height, size_t row_pitch, void* host, cl_int* error) {
  return serve_memory(__func__, flags, host, nullptr, error, [&](cl_int* code) {
    return driver().clCreateImage2D(context, flags, format, width, height, row_pitch, host, code);
  });
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                       size_t width, size_t height, size_t depth, size_t row_pitch,
                       size_t slice_pitch, void* host, cl_int* error) {
  return serve_memory(__func__, flags, host, nullptr, error, [&](cl_int* code) {
    return driver().clCreateImage3D(context, flags, format, width, height, depth, row_pitch,
                                    slice_pitch, host, code);
  });
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace gpulab::sanitize
