#pragma once

#include <deque>

#include "workers/simulator/analysis/request.hpp"

namespace gpulab::simulator {

/// One of a plan's buffers, from launch to launch.
struct Storage {
  Bytes bytes;
  /// Empty if all bytes are set.
  std::vector<ByteState> states{};
  /// Empty, or a byte for each, in which a launch notes its uses.
  Bytes uses{};
};

/// The memory behind each object of a kernel, for one launch.
class Regions {
 public:
  Regions(const Kernel& kernel, const Plan& plan, const Step& launch,
          std::vector<Storage>& buffers);

  /// A number that no object has gives null memory, which has no bytes.
  Region& operator[](uint object) { return regions_[object < regions_.size() ? object : 0]; }
  [[nodiscard]] const std::vector<Region>& all() const { return regions_; }

  /// What a pointer, an image or a structure that is passed as this parameter points to.
  [[nodiscard]] uint object_for(std::size_t parameter) const { return by_parameter_[parameter]; }

  /// Makes local and private memory unset, and returns how many bytes that was.
  std::size_t begin_group();

 private:
  void allocate(Region& region, std::size_t bytes, std::size_t copies);
  void attach(Region& region, const Buffer& buffer, Storage& storage);

  const Step& launch_;
  std::vector<Region> regions_;
  std::vector<uint> by_parameter_;
  std::deque<Storage> own_;
  std::vector<std::pair<const Region*, Storage*>> renewed_;
};

}  // namespace gpulab::simulator
