#pragma once

#include "workers/simulator/machine/regions.hpp"
#include "workers/simulator/machine/warp.hpp"

namespace gpulab::simulator {

/// Sees each op of a run, with the registers, and changes nothing. That is slow, so a check has
/// none: its analyses see only blocks and accesses.
class Witness {
 public:
  virtual ~Witness() = default;

  virtual void begin_launch(const Kernel& kernel, std::size_t step, Regions& regions) = 0;
  virtual void begin_group(uint group) = 0;
  /// After these lanes have run the op.
  virtual void ran(Warp& warp, const Op& op, LaneMask lanes) = 0;
  /// The active lanes have come to the end of their block.
  virtual void leave_block(Warp& warp) = 0;
  virtual void take_edge(Warp& warp, const Edge& edge, LaneMask lanes) = 0;
  /// After an async copy has moved one cell.
  virtual void copied(const Region& from, std::size_t source, const Region& to,
                      std::size_t destination, std::size_t bytes, uint site) = 0;
  virtual void pass_barrier(uint site) = 0;
  virtual void end_group() = 0;
  /// It may take the launch's trace out of the outcome.
  virtual void end_launch(Outcome& outcome) = 0;
  virtual void scanned_on_host(std::size_t step, const Bytes& sums) = 0;
};

}  // namespace gpulab::simulator
