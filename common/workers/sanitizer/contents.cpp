#include "workers/sanitizer/contents.hpp"

#include <algorithm>

namespace gpulab::sanitize {

std::span<const std::uint8_t> Contents::unset_in(Extent extent) {
  if (is_all_set()) {
    return {};
  }
  unset_.resize(bytes_, 1);
  return std::span(unset_).subspan(extent.begin, extent.end - extent.begin);
}

void Contents::update(Extent extent, std::span<const std::uint8_t> unset) {
  extent.end = std::min(extent.end, bytes_);
  if (is_all_set() || extent.begin >= extent.end) {
    return;
  }
  if (unset.empty() && extent.end - extent.begin == bytes_) {
    unset_count_ = 0;
  } else {
    unset_.resize(bytes_, 1);
    for (std::size_t byte = extent.begin; byte < extent.end; ++byte) {
      if (unset_[byte] != 0 && (unset.empty() || unset[byte - extent.begin] == 0)) {
        unset_[byte] = 0;
        --unset_count_;
      }
    }
  }
  if (is_all_set()) {
    unset_ = Bytes();
  }
}

}  // namespace gpulab::sanitize
