#include "workers/sanitizer/touch.hpp"

#include <fmt/core.h>

#include "workers/sanitizer/sanitizer.hpp"

namespace gpulab::sanitize {
namespace {

Triple triple_at(const std::size_t* values) {
  return values == nullptr ? Triple{} : Triple{values[0], values[1], values[2]};
}

std::size_t pixel_bytes_of(cl_mem image) {
  return ask<std::size_t>(driver().clGetImageInfo, image, CL_IMAGE_ELEMENT_SIZE);
}

/// The same in bytes, with its pitches.
Touch in_bytes(Touch touch, const MemoryState& state) {
  if (state.is_image()) {
    const std::size_t pixel = pixel_bytes_of(touch.memory);
    touch.origin[0] *= pixel;
    touch.region[0] *= pixel;
    touch.row_pitch = state.image.size[0] * pixel;
    touch.slice_pitch = state.image.size[1] * touch.row_pitch;
  } else if (touch.image != nullptr) {
    touch.region = {volume(touch.region) * pixel_bytes_of(touch.image), 1, 1};
  }
  touch.row_pitch = touch.row_pitch == 0 ? touch.region[0] : touch.row_pitch;
  touch.slice_pitch =
      touch.slice_pitch == 0 ? touch.region[1] * touch.row_pitch : touch.slice_pitch;
  return touch;
}

}  // namespace

Touch Touch::bytes(cl_mem buffer, bool writes, std::size_t offset, std::size_t count) {
  return {buffer, writes, {offset, 0, 0}, {count, 1, 1}};
}

Touch Touch::box(cl_mem memory, bool writes, const std::size_t* origin, const std::size_t* region,
                 std::size_t row_pitch, std::size_t slice_pitch) {
  return {memory, writes, triple_at(origin), triple_at(region), row_pitch, slice_pitch};
}

Touch Touch::pixels(cl_mem buffer, bool writes, std::size_t offset, cl_mem image,
                    const std::size_t* region) {
  return {buffer, writes, {offset, 0, 0}, triple_at(region), 0, 0, image};
}

std::vector<host::Access> Touch::carry_out() const {
  constexpr std::size_t most_accesses = 8;
  std::vector<host::Access> accesses;
  const MemoryState* state = sanitizer().state_of<MemoryState>(memory);
  if (state == nullptr || !state->contents) {
    return accesses;
  }
  const Touch rows = in_bytes(*this, *state);
  for (std::size_t row = 0; row < rows.region[1] * rows.region[2]; ++row) {
    const std::size_t begin = state->extent.begin + rows.origin[0] +
                              (rows.origin[1] + row % rows.region[1]) * rows.row_pitch +
                              (rows.origin[2] + row / rows.region[1]) * rows.slice_pitch;
    const std::size_t end = begin + rows.region[0];
    if (writes) {
      state->contents->update({begin, end});
    }
    if (!accesses.empty() && accesses.back().end == begin) {
      accesses.back().end = end;
    } else if (accesses.size() < most_accesses) {
      accesses.push_back({state->contents->object(), begin, end, writes});
    }
  }
  return accesses;
}

std::optional<host::Objection> Touch::objection() const {
  const MemoryState* state = sanitizer().state_of<MemoryState>(memory);
  if (state == nullptr || state->is_image() || image != nullptr || volume(region) != region[0] ||
      (origin[0] <= state->bytes() && region[0] <= state->bytes() - origin[0])) {
    return std::nullopt;
  }
  return host::Objection{CL_INVALID_VALUE,
                         fmt::format("{} bytes from offset {} do not fit in a buffer of {} bytes",
                                     region[0], origin[0], state->bytes()),
                         "Sizes and offsets count bytes, and must stay inside the buffer."};
}

}  // namespace gpulab::sanitize
