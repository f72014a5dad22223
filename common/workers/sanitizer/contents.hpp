#pragma once

#include <span>

#include "protocol/sanitize/messages.hpp"

namespace gpulab::sanitize {

/// Which bytes of a buffer or an image nothing has written yet. Its sub-buffers share it.
class Contents {
 public:
  Contents(std::size_t object, std::size_t bytes, bool is_filled)
      : object_(object), bytes_(bytes), unset_count_(is_filled ? 0 : bytes) {}

  /// The number of the object that it was made with.
  [[nodiscard]] std::size_t object() const { return object_; }
  [[nodiscard]] bool is_all_set() const { return unset_count_ == 0; }

  /// A 1 for each unset byte. Empty if the whole buffer is set.
  std::span<const std::uint8_t> unset_in(Extent extent);
  /// `unset` is as above, for the extent. Empty sets all of that.
  void update(Extent extent, std::span<const std::uint8_t> unset = {});

 private:
  std::size_t object_;
  std::size_t bytes_;
  std::size_t unset_count_;
  /// Made when it is first needed, and freed once all bytes are set.
  Bytes unset_;
};

}  // namespace gpulab::sanitize
