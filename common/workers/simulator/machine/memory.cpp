// Loads, stores and copies, with the state of each byte.

#include "workers/simulator/machine/memory.hpp"

#include <cstring>

namespace gpulab::simulator {
namespace {

template <class T>
T bytes_at(const void* memory, std::size_t place) {
  T value;
  std::memcpy(&value, static_cast<const std::byte*>(memory) + place, sizeof value);
  return value;
}

template <class Act>
auto with_type_of_size(uint bytes, Act act) {
  switch (bytes) {
    case 1:
      return act(std::uint8_t{});
    case 2:
      return act(std::uint16_t{});
    case 4:
      return act(std::uint32_t{});
    default:
      return act(std::uint64_t{});
  }
}

/// Loads one component, and returns whether any of its bytes is unset in any lane.
template <class T>
bool gather(const Request& request, uint start, Word<T>* __restrict result) {
  const Region& region = *request.region;
  const std::size_t stride = region.stride;
  const std::size_t base = request.first_item * stride + start;
  const std::uint8_t* data = region.data + base;
  if (region.states == nullptr) {
    for (const unsigned lane : Lanes{request.lanes}) {
      result[lane] = bytes_at<T>(data, request.offsets[lane]);
    }
    return false;
  }
  const ByteState* states = region.states + base;
  Word<T> unset = 0;
  for (const unsigned lane : Lanes{request.lanes}) {
    const std::size_t place = lane * stride + request.offsets[lane];
    result[lane] = bytes_at<T>(data, place);
    unset |= bytes_at<T>(states, place);
  }
  return unset != 0;
}

/// Stores one component, and narrows the request's masks down by what was there.
template <class T>
void scatter(Request& request, uint start, const Word<T>* values) {
  const Region& region = *request.region;
  const std::size_t stride = region.stride;
  const std::size_t base = request.first_item * stride + start;
  std::uint8_t* data = region.data + base;
  ByteState* states = region.states == nullptr ? nullptr : region.states + base;
  LaneMask same = 0;
  LaneMask fresh = 0;
  for (const unsigned lane : Lanes{request.lanes}) {
    const std::size_t place = lane * stride + request.offsets[lane];
    const auto value = static_cast<T>(values[lane]);
    same |= LaneMask{bytes_at<T>(data, place) == value} << lane;
    std::memcpy(data + place, &value, sizeof value);
    if (states != nullptr) {
      fresh |= LaneMask{states[place] == ByteState::never_written} << lane;
      std::memset(states + place, 0, sizeof value);
    }
  }
  request.fresh |= fresh;
  request.unchanged &= same & ~fresh;
}

void mark_unset(Region& region, std::size_t place, std::size_t bytes, const Origin& origin) {
  if (region.origins.data() == nullptr) {
    region.origins = SparseArray<Origin>(region.bytes * region.copies / 4 + 1);
  }
  for (std::size_t byte = place; byte < place + bytes; ++byte) {
    region.states[byte] = ByteState::holds_unset_value;
    region.origins.data()[byte / 4] = origin;
  }
}

}  // namespace

std::optional<Origin> Memory::doubt_in(const Region& region, std::size_t place, std::size_t bytes,
                                       uint item, uint site) {
  for (std::size_t byte = place; region.states != nullptr && byte < place + bytes; ++byte) {
    if (region.states[byte] == ByteState::holds_unset_value) {
      return region.origins.data()[byte / 4];
    }
    if (region.states[byte] == ByteState::never_written) {
      return Origin{static_cast<std::uint16_t>(region.id), static_cast<std::uint16_t>(item),
                    static_cast<uint>(byte - item * region.stride), site, Fault::Detail::none};
    }
  }
  return std::nullopt;
}

void Memory::require_meaning(Warp& warp, Register place, Action use, uint site) {
  if (const LaneMask doubtful = warp.doubts.of(place) & warp.active; doubtful != 0) {
    const unsigned lane = *Lanes{doubtful};
    const Origin origin = warp.doubts.origin(place, lane, site);
    faults_.add_misuse(regions_[origin.object], origin, use, warp.first_item + lane, site);
  }
}

void Memory::leave_doubt(const Request& request, unsigned lane, uint start, uint bytes,
                         const Origin& origin) {
  if (request.region->space == Space::global) {
    faults_.add_misuse(regions_[origin.object], origin, Action::write, request.item(lane),
                       request.site);
  } else {
    mark_unset(*request.region, place_of(request, lane) + start, bytes, origin);
  }
}

void Memory::load(Warp& warp, const Op& op) {
  const uint size = op.detail;
  // An unset index that only picks a value is harmless until that value is used.
  if (warp.doubts.any()) {
    follow_doubts(warp, op, warp.active);
  }
  LaneMask strays = warp.active;
  for_each_request(
      warp, warp.argument(op, 0), warp.active, size * op.results, op.site, [&](Request& request) {
        strays &= ~request.lanes;
        for (uint part = 0; part < op.results; ++part) {
          const Register result = warp.result(op, part);
          const bool unset = with_type_of_size(size, [&]<class T>(T /*type*/) {
            return gather<T>(request, part * size, warp.lanes<T>(result));
          });
          for (const unsigned lane : Lanes{unset ? request.lanes & ~warp.doubts.of(result) : 0}) {
            if (const auto origin = doubt_in(*request.region, place_of(request, lane) + part * size,
                                             size, request.item(lane), op.site)) {
              warp.doubts.mark(result, lane, *origin);
            }
          }
        }
      });
  for (const unsigned lane : Lanes{strays}) {
    for (uint part = 0; part < op.results; ++part) {
      warp.set(warp.result(op, part), lane, size, stray_value >> (64 - 8 * size));
    }
  }
}

void Memory::store(Warp& warp, const Op& op) {
  const uint size = op.detail;
  const uint parts = op.arguments - 1U;
  for_each_request(
      warp, warp.argument(op, 0), warp.active, size * parts, op.site, [&](Request& request) {
        request.unchanged = request.lanes;
        for (uint part = 0; part < parts; ++part) {
          with_type_of_size(size, [&]<class T>(T /*type*/) {
            scatter<T>(request, part * size, warp.lanes<T>(warp.argument(op, part + 1)));
          });
        }
        version += request.unchanged == request.lanes ? 0 : 1;
        if (warp.doubts.any()) {
          store_doubts(warp, op, request);
        }
      });
}

void Memory::store_doubts(Warp& warp, const Op& op, const Request& request) {
  const Doubts& doubts = warp.doubts;
  if (request.region->space != Space::private_memory) {
    require_meaning(warp, warp.argument(op, 0), Action::index, op.site);
  }
  for (uint part = 0; part + 1 < op.arguments; ++part) {
    const Register value = warp.argument(op, part + 1);
    for (const unsigned lane : Lanes{(doubts.of(value) | doubts.unreliable()) & request.lanes}) {
      leave_doubt(request, lane, part * op.detail, op.detail,
                  has_lane(doubts.unreliable(), lane) ? doubts.steering(lane)
                                                      : doubts.origin(value, lane, op.site));
    }
  }
}

std::optional<Origin> Memory::transfer(const Region& from, std::size_t source, Region& to,
                                       std::size_t destination, std::size_t bytes, uint item,
                                       uint site) {
  ++version;
  if (&from == &to && source == destination) {
    return std::nullopt;
  }
  std::memmove(to.data + destination, from.data + source, bytes);
  const std::optional<Origin> first = doubt_in(from, source, bytes, item, site);
  if (!first || to.space == Space::global) {
    if (to.states != nullptr) {
      std::memset(to.states + destination, 0, bytes);
    }
    return first;
  }
  for (std::size_t byte = 0; byte < bytes; ++byte) {
    if (const std::optional<Origin> origin = doubt_in(from, source + byte, 1, item, site)) {
      mark_unset(to, destination + byte, 1, *origin);
    } else {
      to.states[destination + byte] = ByteState::set;
    }
  }
  return std::nullopt;
}

void Memory::copy(Warp& warp, const Op& op) {
  const uint bytes = op.detail;
  std::array<const Region*, warp_size> sources{};
  std::array<std::size_t, warp_size> places{};
  for_each_request(warp, warp.argument(op, 1), warp.active, bytes, op.site, [&](Request& request) {
    for (const unsigned lane : Lanes{request.lanes}) {
      sources[lane] = request.region;
      places[lane] = place_of(request, lane);
    }
  });
  for_each_request(warp, warp.argument(op, 0), warp.active, bytes, op.site + 1,
                   [&](Request& request) {
                     Region& region = *request.region;
                     if (region.space != Space::private_memory) {
                       require_meaning(warp, warp.argument(op, 0), Action::index, op.site);
                     }
                     for (const unsigned lane : Lanes{request.lanes}) {
                       const Region* source = sources[lane];
                       if (source == nullptr) {
                         overwrite(request, lane, Bytes(bytes).data());
                         continue;
                       }
                       compare_with_memory(request, lane, source->data + places[lane]);
                       // A structure's padding is never set, so its copy to global memory proves
                       // nothing.
                       transfer(*source, places[lane], region, place_of(request, lane), bytes,
                                request.item(lane), op.site);
                     }
                   });
}

void Memory::fill(Warp& warp, const Op& op) {
  const Bytes content(op.detail,
                      static_cast<std::uint8_t>(warp.lanes<uint>(warp.argument(op, 1))[0]));
  for_each_request(warp, warp.argument(op, 0), warp.active, op.detail, op.site,
                   [&](Request& request) {
                     for (const unsigned lane : Lanes{request.lanes}) {
                       overwrite(request, lane, content.data());
                     }
                   });
}

void Memory::compare_with_memory(Request& request, unsigned lane, const std::uint8_t* content) {
  const Region& region = *request.region;
  const std::size_t place = place_of(request, lane);
  if (region.states != nullptr && region.states[place] == ByteState::never_written) {
    request.fresh |= lane_bits[lane];
  } else if (std::memcmp(region.data + place, content, request.bytes) == 0) {
    request.unchanged |= lane_bits[lane];
  }
}

void Memory::overwrite(Request& request, unsigned lane, const std::uint8_t* content) {
  const Region& region = *request.region;
  const std::size_t place = place_of(request, lane);
  compare_with_memory(request, lane, content);
  ++version;
  std::memcpy(region.data + place, content, request.bytes);
  if (region.states != nullptr) {
    std::memset(region.states + place, 0, request.bytes);
  }
}

}  // namespace gpulab::simulator
