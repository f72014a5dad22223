#include <cstring>

#include "workers/simulator/machine/memory.hpp"

namespace gpulab::simulator {
namespace {

template <class T>
T combined(Atomic::Kind kind, T old, T operand, T compared) {
  using Bits = std::make_unsigned_t<T>;
  switch (kind) {
    case Atomic::Kind::add:
      return static_cast<T>(static_cast<Bits>(old) + static_cast<Bits>(operand));
    case Atomic::Kind::exchange:
      return operand;
    case Atomic::Kind::compare_exchange:
      return old == compared ? operand : old;
    case Atomic::Kind::min:
      return std::min(old, operand);
    case Atomic::Kind::max:
      return std::max(old, operand);
    case Atomic::Kind::all:
      return old & operand;
    case Atomic::Kind::any:
      return old | operand;
    default:
      return old ^ operand;
  }
}

/// The lanes take turns, from the lowest. Returns whether any byte that they found was unset.
template <class T>
bool update(Warp& warp, const Op& op, Atomic::Kind kind, Request& request) {
  const Region& region = *request.region;
  Word<T>* results = warp.lanes<T>(warp.result(op));
  const Word<T>* operands = warp.lanes<T>(warp.argument(op, 1));
  const Word<T>* compared = warp.lanes<T>(warp.argument(op, 2));
  Word<T> unset = 0;
  for (const unsigned lane : Lanes{request.lanes}) {
    const std::size_t place = Memory::place_of(request, lane);
    T old;
    std::memcpy(&old, region.data + place, sizeof old);
    const T now = combined(kind, old, from_word<T>(operands[lane]), from_word<T>(compared[lane]));
    std::memcpy(region.data + place, &now, sizeof now);
    results[lane] = to_word(old);
    request.unchanged |= LaneMask{now == old} << lane;
    if (region.states != nullptr) {
      Word<T> states = 0;
      std::memcpy(&states, region.states + place, sizeof states);
      unset |= states;
    }
  }
  return unset != 0;
}

}  // namespace

void Memory::atomic(Warp& warp, const Op& op) {
  const Atomic::Kind kind = unpack_detail<Atomic>(op.detail).kind;
  const Scalar scalar = unpack_detail<Atomic>(op.detail).scalar;
  const uint bytes = bytes_in(scalar);
  const Register result = warp.result(op);
  if (kernel_.sites[op.site].result_used || kind == Atomic::Kind::exchange) {
    ordering_line = kernel_.sites[op.site].line;
  }
  warp.doubts.clear(result);
  std::memset(warp.file() + result, 0, warp_size * bytes);
  require_meaning(warp, warp.argument(op, 0), Action::index, op.site);

  for_each_request(warp, warp.argument(op, 0), warp.active, bytes, op.site, [&](Request& request) {
    const auto updating = scalar == Scalar::i32   ? update<std::int32_t>
                          : scalar == Scalar::i64 ? update<std::int64_t>
                          : bytes == 8            ? update<std::uint64_t>
                                                  : update<std::uint32_t>;
    const bool found_unset = updating(warp, op, kind, request);
    version += request.unchanged == request.lanes ? 0 : 1;
    if (found_unset || warp.doubts.any()) {
      update_doubts(warp, op, request);
    }
  });
}

void Memory::update_doubts(Warp& warp, const Op& op, const Request& request) {
  const bool exchanges = unpack_detail<Atomic>(op.detail).kind == Atomic::Kind::exchange;
  const Region& region = *request.region;
  for (const unsigned lane : Lanes{request.lanes}) {
    const std::size_t place = place_of(request, lane);
    std::optional<Origin> left =
        doubt_in(region, place, request.bytes, request.item(lane), op.site);
    if (left) {
      warp.doubts.mark(warp.result(op), lane, *left);
      std::memset(region.states + place, 0, request.bytes);
    }
    left = exchanges ? std::nullopt : left;
    for (const Register given : {warp.argument(op, 1), warp.argument(op, 2)}) {
      if (!left && has_lane(warp.doubts.of(given), lane)) {
        left = warp.doubts.origin(given, lane, op.site);
      }
    }
    if (left) {
      leave_doubt(request, lane, 0, request.bytes, *left);
    }
  }
}

}  // namespace gpulab::simulator
