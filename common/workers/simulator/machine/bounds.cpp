// From a warp's addresses to requests, and the faults of those that miss their object or row.

#include <algorithm>

#include "workers/simulator/machine/memory.hpp"

namespace gpulab::simulator {

bool Stretch::touches(std::uint64_t start, std::uint64_t bytes) const {
  if (cells == 0 || start + bytes <= offset) {
    return false;
  }
  const std::uint64_t last_reached =
      stride == 0 ? 0 : std::min((start + bytes - 1 - offset) / stride, cells - 1);
  return offset + last_reached * stride + cell_bytes > start;
}

void Memory::locate(Warp& warp, Register address, LaneMask& lanes, uint bytes, uint site,
                    Request& request) {
  const Address* addresses = warp.lanes<Address>(address);
  const unsigned first = *Lanes{lanes};
  Region& region = regions_[object_of(addresses[first])];
  const Site& access = kernel_.sites[site];
  request.region = &region;
  request.site = site;
  request.action = access.action;
  request.bytes = bytes;
  request.first_item = warp.first_item;
  request.lanes = 0;
  request.unchanged = 0;
  request.fresh = 0;

  const bool allowed = region.space != Space::constant || access.action == Action::read;
  if (bytes <= region.bytes && allowed) {
    if (lanes == lane_bits[first]) {
      const std::uint64_t offset = addresses[first] - start_of(region.id);
      request.offsets[first] = static_cast<uint>(offset);
      const bool fits = offset <= region.bytes - bytes && (offset & (access.alignment - 1)) == 0;
      request.lanes = fits ? lanes : 0;
    } else {
      request.lanes = lanes & fitting_lanes(addresses, start_of(region.id), region.bytes - bytes,
                                            access.alignment, request.offsets.data());
    }
  }
  lanes &= ~request.lanes;
  if (lanes != 0) {
    sort_out_strays(warp, address, lanes, request);
  }
}

void Memory::sort_out_strays(Warp& warp, Register address, LaneMask& lanes, Request& request) {
  const Region& region = *request.region;
  const Address* addresses = warp.lanes<Address>(address);
  const auto size = static_cast<std::int64_t>(region.bytes);
  for (const unsigned lane : Lanes{lanes}) {
    if (&regions_[object_of(addresses[lane])] != &region) {
      continue;
    }
    lanes &= ~lane_bits[lane];
    const auto offset =
        region.id == 0 ? 0 : static_cast<std::int64_t>(addresses[lane] - start_of(region.id));
    const bool inside = offset >= 0 && offset + request.bytes <= size;
    const uint item = request.item(lane);
    if (has_lane(warp.doubts.of(address), lane)) {
      const Origin origin = warp.doubts.origin(address, lane, request.site);
      faults_.add_misuse(regions_[origin.object], origin, Action::index, item, request.site);
    } else if (inside && offset % kernel_.sites[request.site].alignment != 0) {
      faults_.add(Fault::Kind::misaligned, region, offset, request.action, item, request.site);
      request.lanes |= lane_bits[lane];
    } else {
      faults_.add(Fault::Kind::out_of_bounds, region, offset < 0 ? offset : std::max(offset, size),
                  request.action, item, request.site);
    }
  }
}

void Memory::check_subscript(Warp& warp, const Op& op) {
  const Row& row = kernel_.rows[op.detail];
  const std::uint64_t* indices = warp.lanes<std::uint64_t>(warp.argument(op, 2));
  if (warp.active == 1 && *indices < row.length) {
    return;
  }
  std::array<uint, warp_size> unused;
  const LaneMask outside = warp.active & ~warp.doubts.of(warp.argument(op, 0)) &
                           ~fitting_lanes(indices, 0, row.length - 1, 1, unused.data());
  for (const unsigned lane : Lanes{outside}) {
    const Address address = warp.lanes<Address>(warp.argument(op, 0))[lane];
    const Region& region = regions_[object_of(address)];
    const std::uint64_t offset = address - start_of(region.id);
    Fault* fault =
        faults_.add(offset < region.bytes ? Fault::Kind::left_row : Fault::Kind::out_of_bounds,
                    region, static_cast<std::int64_t>(offset), kernel_.sites[op.site].action,
                    warp.first_item + lane, op.site);
    if (fault != nullptr) {
      const Address start = warp.lanes<Address>(warp.argument(op, 1))[lane] - start_of(region.id);
      const std::string way = way_to_row(region.object->shape, static_cast<std::int64_t>(start),
                                         row.length * row.cell_bytes, row.cell_bytes);
      fault->cell = fault->variable.name + way + "[" +
                    std::to_string(static_cast<std::int64_t>(indices[lane])) + "]";
      fault->row_length = row.length;
    }
  }
}

void Memory::watch_for_copies(const Request& request) {
  if (kernel_.sites[request.site].free) {
    return;
  }
  for (const Stretch& stretch : under_way) {
    const Action copying = kernel_.sites[stretch.site].action;
    if (stretch.region != request.region ||
        (copying == Action::read && request.action == Action::read)) {
      continue;
    }
    for (const unsigned lane : Lanes{request.lanes}) {
      // Storing what is there already does not upset a copy that only reads.
      if (!stretch.touches(request.offsets[lane], request.bytes) ||
          (copying == Action::read && has_lane(request.unchanged, lane))) {
        continue;
      }
      if (Fault* fault = faults_.add(Fault::Kind::race, *request.region, request.offsets[lane],
                                     request.action, request.item(lane), request.site)) {
        fault->other = faults_.actor(copying, none, stretch.site);
      }
      analyses_.mark_racy(request, lane, request.offsets[lane], stretch.stamp);
    }
  }
}

}  // namespace gpulab::simulator
