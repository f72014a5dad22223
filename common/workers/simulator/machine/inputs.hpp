#pragma once

#include "workers/simulator/machine/regions.hpp"
#include "workers/simulator/machine/warp.hpp"

namespace gpulab::simulator {

/// Fills the registers that a kernel starts with: constants, arguments and ids.
class Inputs {
 public:
  /// With `reversed`, the work-items get their ids last to first.
  Inputs(const Kernel& kernel, const Step& launch, Regions& regions, bool reversed);

  void begin_launch(Warp& warp);
  void begin_group(Warp& warp, const Triple& group_id) const;

 private:
  std::uint64_t shared_value(const Input& input);

  const Kernel& kernel_;
  const Step& launch_;
  Regions& regions_;
  bool reversed_;
  std::vector<Input> by_group_;
  /// By axis and work-item, for whole warps.
  std::array<std::vector<std::uint64_t>, 3> local_ids_;
};

}  // namespace gpulab::simulator
