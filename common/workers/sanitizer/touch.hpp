#pragma once

#include "protocol/record/objection.hpp"
#include "workers/sanitizer/objects.hpp"

namespace gpulab::sanitize {

/// The part of a buffer or an image that a transfer reads or writes, as its call gives it.
struct Touch {
  static Touch bytes(cl_mem buffer, bool writes, std::size_t offset, std::size_t count);
  /// In an image the pitches are 0, and the first coordinate counts pixels.
  static Touch box(cl_mem memory, bool writes, const std::size_t* origin, const std::size_t* region,
                   std::size_t row_pitch = 0, std::size_t slice_pitch = 0);
  /// As many bytes of a buffer as a region of an image has.
  static Touch pixels(cl_mem buffer, bool writes, std::size_t offset, cl_mem image,
                      const std::size_t* region);

  /// For a transfer that the driver has taken. Notes what is written, and returns the first few
  /// stretches.
  [[nodiscard]] std::vector<host::Access> carry_out() const;
  /// Why a driver may have refused it.
  [[nodiscard]] std::optional<host::Objection> objection() const;

  cl_mem memory = nullptr;
  bool writes = false;
  Triple origin{};
  Triple region{};
  std::size_t row_pitch = 0;
  std::size_t slice_pitch = 0;
  /// The image in whose pixels `region` counts, if that is another object.
  cl_mem image = nullptr;
};

}  // namespace gpulab::sanitize
