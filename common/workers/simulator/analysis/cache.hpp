#pragma once

#include <utility>
#include <vector>

#include "workers/simulator/analysis/request.hpp"

namespace gpulab::simulator {

/// A cache that keeps a piece until as many others as it holds have come in since its last use.
class Cache {
 public:
  Cache(std::size_t bytes, uint piece_bytes)
      : capacity_(bytes / piece_bytes), piece_bytes_(piece_bytes) {}

  /// Uses the piece with this byte, and returns whether it was there.
  bool use(const Region& region, uint offset) {
    last_uses_.resize(std::max<std::size_t>(last_uses_.size(), region.id + 1));
    SparseArray<std::uint64_t>& pieces = last_uses_[region.id];
    if (pieces.data() == nullptr) {
      pieces = SparseArray<std::uint64_t>(region.bytes / piece_bytes_ + 1);
    }
    std::uint64_t& last = pieces.data()[offset / piece_bytes_];
    const bool is_there = last != 0 && arrivals_ - last < capacity_;
    arrivals_ += is_there ? 0 : 1;
    last = arrivals_;
    return is_there;
  }

  void clear() { arrivals_ += capacity_; }

 private:
  std::uint64_t capacity_;
  uint piece_bytes_;
  std::uint64_t arrivals_ = 0;
  /// By region and piece: the arrivals up to its last use, or 0.
  std::vector<SparseArray<std::uint64_t>> last_uses_;
};

}  // namespace gpulab::simulator
