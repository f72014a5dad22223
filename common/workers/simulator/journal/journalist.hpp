#pragma once

#include "protocol/messages.hpp"
#include "workers/simulator/journal/diary.hpp"
#include "workers/simulator/journal/snapshots.hpp"
#include "workers/simulator/machine/witness.hpp"

namespace gpulab::simulator {

/// Writes the journal that a run asks for.
class Journalist final : public Witness {
 public:
  Journalist(const Program& program, const Run& run);

  Journal finish() &&;

  // journalist.cpp: the way that each work-item takes.
  void begin_launch(const Kernel& kernel, std::size_t step, Regions& regions) override;
  void begin_group(uint group) override;
  void ran(Warp& warp, const Op& op, LaneMask lanes) override;
  void leave_block(Warp& warp) override;
  void take_edge(Warp& warp, const Edge& edge, LaneMask lanes) override;
  void pass_barrier(uint site) override;
  void end_group() override;
  void end_launch(Outcome& outcome) override;
  void scanned_on_host(std::size_t step, const Bytes& sums) override;

  // accesses.cpp: what it reads and writes.
  void copied(const Region& from, std::size_t source, const Region& to, std::size_t destination,
              std::size_t bytes, uint site) override;

 private:
  [[nodiscard]] const Step& launch() const { return run_.plan.steps[now_.step]; }
  [[nodiscard]] Doer doer(uint item, uint site) const;
  /// Those of these lanes that keep a diary.
  [[nodiscard]] Lanes followed(const Warp& warp, LaneMask lanes) const {
    return {lanes & followed_lanes_[warp.first_item / warp_size]};
  }
  /// Adds its loops to the moment, and the moment to its work-item's diary.
  void tell(const Warp& warp, Moment moment, const Access* access = nullptr);
  void tell_all(const Warp& warp, LaneMask lanes, uint site, Moment moment);
  void assigned(Warp& warp, const Op& op, LaneMask lanes);

  /// Puts `count` of the op's registers into `gathered_`, as memory would hold them, and returns
  /// their flaw. `first` counts its results, then its arguments.
  Flaw gather(Warp& warp, const Op& op, uint first, uint count, uint bytes, unsigned lane);
  Access access_at(Warp& warp, Register address, unsigned lane, uint site, ByteSpan bytes,
                   Flaw flaw = Flaw::none);
  void tell_access(const Warp& warp, Moment::Kind kind, const Access& access,
                   ByteSpan old_bytes = {});
  void loaded(Warp& warp, const Op& op, unsigned lane);
  void stored(Warp& warp, const Op& op, unsigned lane);
  void copied_or_filled(Warp& warp, const Op& op, unsigned lane);
  void updated(Warp& warp, const Op& op, unsigned lane);
  /// An exercise's image has a byte for each channel, so byte k of a pixel is part k of a colour.
  void read_pixels(Warp& warp, const Op& op, unsigned lane);
  void wrote_pixel(Warp& warp, const Op& op, unsigned lane);

  const Program& program_;
  const Run& run_;
  const Kernel* kernel_ = nullptr;
  Regions* regions_ = nullptr;
  /// Its time stays 0.
  Doer now_;
  std::uint64_t accesses_ = 0;
  ValueFlow flow_;
  Snapshots snapshots_;
  RacyAccesses races_;
  std::deque<Diary> diaries_;
  /// For the group that runs: by work-item its diary or null, and by warp the lanes that have one.
  std::vector<Diary*> diary_of_;
  std::vector<LaneMask> followed_lanes_;
  Bytes gathered_;
};

}  // namespace gpulab::simulator
