#include "workers/simulator/machine/doubts.hpp"

#include <algorithm>

#include "workers/simulator/code/operators.hpp"
#include "workers/simulator/machine/warp.hpp"

namespace gpulab::simulator {

Origin Doubts::origin(Register place, unsigned lane, uint site) const {
  Origin found = origins_.data()[place / slot_bytes][lane];
  found.site = found.site == none ? site : found.site;
  return found;
}

void Doubts::reset() {
  if (std::exchange(any_, false)) {
    std::fill(masks_.begin(), masks_.end(), 0);
    steered_ = 0;
    lingering_ = 0;
  }
}

void Doubts::mark(Register place, unsigned lane, const Origin& origin) {
  if (origins_.data() == nullptr) {
    origins_ = SparseArray<std::array<Origin, warp_size>>(masks_.size());
  }
  any_ = true;
  ++marks_;
  masks_[place / slot_bytes] |= lane_bits[lane];
  origins_.data()[place / slot_bytes][lane] = origin;
}

void Doubts::pass(Register from, Register to, LaneMask lanes, uint site) {
  lanes &= of(from);
  masks_[to / slot_bytes] |= lanes;
  marks_ += lane_count(lanes);
  for (const unsigned lane : Lanes{lanes}) {
    origins_.data()[to / slot_bytes][lane] = origin(from, lane, site);
  }
}

void Doubts::steer(unsigned lane, const Origin& origin, uint join, bool lingers) {
  steering_[lane] = has_lane(unreliable(), lane) ? steering_[lane] : origin;
  joins_[lane] = has_lane(steered_, lane) ? joins_[lane] : join;
  steered_ |= lane_bits[lane];
  lingering_ |= lingers ? lane_bits[lane] : 0;
}

void Doubts::enter_block(uint block, LaneMask lanes) {
  for (const unsigned lane : Lanes{steered_ & lanes}) {
    steered_ &= joins_[lane] == block ? ~lane_bits[lane] : all_lanes;
  }
}

namespace {

LaneMask zero_lanes(Warp& warp, Register place, bool wide) {
  return wide ? equal_lanes(warp.lanes<std::uint64_t>(place), 0)
              : ~true_lanes(warp.lanes<uint>(place));
}

/// The lanes in which an argument shows in the result.
LaneMask showing_lanes(Warp& warp, const Op& op, uint position) {
  if (op.opcode == Opcode::select && position > 0) {
    const LaneMask yes = true_lanes(warp.lanes<uint>(warp.argument(op, 0)));
    return position == 1 ? yes : ~yes;
  }
  if (op.opcode == Opcode::absorbing) {
    const Register other = warp.argument(op, 1 - position);
    return warp.doubts.of(other) | ~zero_lanes(warp, other, op.detail == 8);
  }
  return all_lanes;
}

}  // namespace

void follow_doubts(Warp& warp, const Op& op, LaneMask lanes) {
  Doubts& doubts = warp.doubts;
  const bool moves = op.opcode == Opcode::move;
  for (uint position = 0; position < op.results; ++position) {
    const Register result = warp.result(op, position);
    doubts.clear(result, moves ? lanes : all_lanes);
    for (const unsigned lane : Lanes{moves ? doubts.steered() & lanes : 0}) {
      doubts.mark(result, lane, doubts.steering(lane));
    }
    // The first argument comes last, so that it gets the blame.
    for (uint index = op.arguments; index-- > 0;) {
      if (const Register argument = warp.argument(op, index); (doubts.of(argument) & lanes) != 0) {
        doubts.pass(argument, result, lanes & showing_lanes(warp, op, index),
                    moves ? none : op.site);
      }
    }
  }
}

void mark_undefined(Warp& warp, const Op& op, LaneMask lanes, Fault::Detail detail) {
  for (uint position = 0; position < op.results; ++position) {
    const Register result = warp.result(op, position);
    for (const unsigned lane : Lanes{lanes & ~warp.doubts.of(result)}) {
      const bool overflows = detail == Fault::Detail::division_by_zero &&
                             warp.get(warp.argument(op, 1), lane, op.detail) != 0;
      warp.doubts.mark(result, lane,
                       {0, static_cast<std::uint16_t>(warp.first_item + lane), 0, op.site,
                        overflows ? Fault::Detail::division_overflow : detail});
    }
  }
}

}  // namespace gpulab::simulator
