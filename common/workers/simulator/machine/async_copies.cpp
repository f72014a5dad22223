#include "workers/simulator/machine/async_copies.hpp"

#include <algorithm>
#include <cstring>

namespace gpulab::simulator {

std::uint64_t AsyncCopies::start(Warp& warp, const Op& op) {
  constexpr uint event_position = 4;
  constexpr std::uint64_t steps_for_a_copy = 500;
  const Register event = warp.argument(op, event_position);
  for (uint position = 0; position < event_position; ++position) {
    memory_.require_meaning(warp, warp.argument(op, position), Action::index, op.site);
  }
  warp.doubts.clear(warp.result(op));

  std::uint64_t steps = 0;
  for (const unsigned lane : Lanes{warp.active}) {
    Arguments arguments{};
    for (uint position = 0; position < arguments.size(); ++position) {
      arguments[position] = warp.lanes<std::uint64_t>(warp.argument(op, position))[lane];
    }
    if (has_lane(warp.doubts.of(event), lane)) {
      report_unset_event(warp.doubts.origin(event, lane, op.site), warp.first_item + lane, op.site);
    }
    const uint call = calls_by_item_[warp.first_item + lane]++;
    if (call == copies_.size()) {
      const std::uint64_t joined = arguments[event_position];
      begin(copies_.emplace_back(Copy{op.site, arguments, joined != 0 ? joined : ++last_event_}),
            op.detail);
      steps += steps_for_a_copy + 4 * copies_.back().source.cells;
    }
    Copy& copy = copies_[call];
    if (copy.site != op.site || copy.arguments != arguments) {
      report_divergence(op.site);
    }
    ++copy.callers;
    warp.lanes<std::uint64_t>(warp.result(op))[lane] = copy.event;
  }
  return steps;
}

void AsyncCopies::begin(Copy& copy, uint cell_bytes) {
  copy.source = stretch_of(copy, Action::read, cell_bytes);
  copy.destination = stretch_of(copy, Action::write, cell_bytes);
  announce(copy.source, Action::read, copy.source);
  announce(copy.destination, Action::write, copy.source);
  memory_.under_way.insert(memory_.under_way.end(), {copy.source, copy.destination});
}

/// As much of one side as lies within its region.
Stretch AsyncCopies::stretch_of(const Copy& copy, Action action, uint cell_bytes) {
  const auto [destination, source, length, stride, event] = copy.arguments;
  const Address address = action == Action::read ? source : destination;
  Region& region = regions_[object_of(address)];
  constexpr std::uint64_t longest_stride = std::uint64_t{1} << 32U;
  const uint site = action == Action::read ? copy.site : copy.site + 1;
  Stretch stretch{
      &region,
      site,
      address - start_of(region.id),
      cell_bytes,
      cell_bytes * (region.space == Space::local ? 1 : std::min(stride, longest_stride)),
      0,
      analyses_.stamp_for_copy(site)};
  if (cell_bytes <= region.bytes && stretch.offset <= region.bytes - cell_bytes) {
    const std::uint64_t room = region.bytes - cell_bytes - stretch.offset;
    // With a stride of 0, no local array is longer than this.
    stretch.cells =
        std::min(length, stretch.stride == 0 ? std::uint64_t{1} << 18U : room / stretch.stride + 1);
  }
  if (stretch.cells < length) {
    faults_.add(Fault::Kind::out_of_bounds, region,
                static_cast<std::int64_t>(stretch.offset + stretch.cells * stretch.stride), action,
                none, site);
  }
  return stretch;
}

/// The copy hands its cells to the work-items in turn.
void AsyncCopies::announce(const Stretch& stretch, Action action, const Stretch& source) {
  for (std::uint64_t first = 0; first < stretch.cells; first += warp_size) {
    Request request{stretch.region,
                    stretch.site,
                    action,
                    static_cast<uint>(stretch.cell_bytes),
                    none,
                    0,
                    0,
                    0,
                    {}};
    for (unsigned lane = 0; lane < warp_size && first + lane < stretch.cells; ++lane) {
      const std::uint64_t cell = first + lane;
      request.lanes |= lane_bits[lane];
      request.offsets[lane] = static_cast<uint>(stretch.offset + cell * stretch.stride);
      if (action == Action::write && cell < source.cells) {
        Memory::compare_with_memory(request, lane,
                                    source.region->data + source.offset + cell * source.stride);
      }
    }
    memory_.announce(request);
  }
}

void AsyncCopies::name_events(Warp& warp, const Op& op) {
  constexpr uint event_bytes = 8;
  // Events cannot differ between work-items unless their copies do, so one lane speaks for all.
  const unsigned lane = *Lanes{warp.active};
  const uint item = warp.first_item + lane;
  const auto count = from_word<std::int32_t>(warp.lanes<uint>(warp.argument(op, 0))[lane]);
  const auto bytes = static_cast<uint>(std::clamp(count, 0, 1 << 20)) * event_bytes;
  memory_.for_each_request(
      warp, warp.argument(op, 1), bytes == 0 ? 0 : lane_bits[lane], bytes, op.site,
      [&](const Request& request) {
        const Region& region = *request.region;
        const std::size_t start = Memory::place_of(request, lane);
        for (std::size_t place = start; place < start + bytes; place += event_bytes) {
          if (const auto origin = Memory::doubt_in(region, place, event_bytes, item, op.site)) {
            report_unset_event(*origin, item, op.site);
            names_unset_event_ = true;
          }
          std::memcpy(&named_.emplace_back(), region.data + place, event_bytes);
        }
      });
}

void AsyncCopies::complete_named() {
  if (copies_.empty() && named_.empty()) {
    return;
  }
  std::sort(named_.begin(), named_.end());
  memory_.under_way.clear();
  for (Copy& copy : copies_) {
    // After an unset event, all else would only follow from it.
    if (!copy.done &&
        (names_unset_event_ || std::binary_search(named_.begin(), named_.end(), copy.event))) {
      complete(copy);
    } else if (!copy.done) {
      memory_.under_way.insert(memory_.under_way.end(), {copy.source, copy.destination});
    }
  }
  named_.clear();
  names_unset_event_ = false;
  if (memory_.under_way.empty()) {
    forget_copies();
  }
}

void AsyncCopies::forget_copies() {
  copies_.clear();
  std::fill(calls_by_item_.begin(), calls_by_item_.end(), 0);
}

void AsyncCopies::complete(Copy& copy) {
  copy.done = true;
  if (copy.callers != calls_by_item_.size()) {
    report_divergence(copy.site);
  }
  const Stretch& from = copy.source;
  const Stretch& to = copy.destination;
  const std::uint64_t copied = std::min(from.cells, to.cells);
  for (std::uint64_t cell = 0; cell < copied; ++cell) {
    const std::optional<Origin> origin =
        memory_.transfer(*from.region, from.offset + cell * from.stride, *to.region,
                         to.offset + cell * to.stride, to.cell_bytes, 0, copy.site);
    if (witness != nullptr) {
      witness->copied(*from.region, from.offset + cell * from.stride, *to.region,
                      to.offset + cell * to.stride, to.cell_bytes, copy.site);
    }
    if (origin) {
      faults_.add_misuse(regions_[origin->object], *origin, Action::write, none, copy.site);
    }
  }
  // A stray read gives 0 here too.
  for (std::uint64_t cell = copied; cell < to.cells; ++cell) {
    const std::uint64_t place = to.offset + cell * to.stride;
    std::memset(to.region->data + place, 0, to.cell_bytes);
    if (to.region->states != nullptr) {
      std::memset(to.region->states + place, 0, to.cell_bytes);
    }
  }
}

void AsyncCopies::end_group() {
  if (copies_.empty()) {
    return;
  }
  for (const Copy& copy : copies_) {
    if (copy.done) {
      continue;
    }
    // A race with the copy is the same mistake, seen at its first effect.
    Fault* race = faults_.find(Fault::Kind::race, *copy.destination.region);
    Fault* fault = race != nullptr && race->other.whole_group
                       ? race
                       : faults_.add(Fault::Kind::bad_event, *copy.destination.region, 0,
                                     Action::wait, none, copy.site);
    if (fault != nullptr) {
      fault->detail = Fault::Detail::never_waited;
    }
  }
  memory_.under_way.clear();
  forget_copies();
}

void AsyncCopies::report_unset_event(const Origin& origin, uint item, uint site) {
  if (Fault* fault = faults_.add(Fault::Kind::bad_event, regions_[origin.object], origin.offset,
                                 Action::read, item, site)) {
    fault->detail = Fault::Detail::event_unset;
  }
}

void AsyncCopies::report_divergence(uint site) {
  faults_.add(Fault::Kind::divergent_barrier, regions_[0], 0, Action::wait, none, site);
}

}  // namespace gpulab::simulator
