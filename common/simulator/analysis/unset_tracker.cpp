#include "simulator/analysis/unset_tracker.hpp"

#include <algorithm>

namespace gpulab::simulator {
namespace {

constexpr uint all_of(uint lanes) { return (1U << lanes) - 1; }
constexpr bool has_lane(uint mask, std::uint64_t lane) {
  return lane < 32 && (mask >> lane & 1U) != 0;
}

Origin origin_at(const Access& access, uint offset) {
  const Region& region = *access.region;
  return region.bytes[offset] == ByteState::never_written
             ? Origin{region.variable, offset, access.site, access.item}
             : region.origins.at(offset);
}

void mark(Region& region, uint offset, const Origin* origin) {
  region.bytes[offset] = origin == nullptr ? ByteState::set : ByteState::holds_unset_value;
  if (origin != nullptr) {
    region.origins[offset] = *origin;
  }
}

}  // namespace

void UnsetTracker::begin_group() {
  for (Item& item : items_) {
    item.values.clear();
    item.steering.reset();
  }
}

void UnsetTracker::enter_block(uint item, uint block, uint previous_block) {
  std::vector<Taint>& values = items_[item].values;
  const std::vector<uint>& phis = code_.blocks[block].phis;
  if (values.empty() || phis.empty()) {
    return;
  }
  // A block's phis all take their values at once.
  std::vector<Taint> taken;
  taken.reserve(phis.size());
  for (const uint phi : phis) {
    const Site& site = code_.sites[phi];
    const auto choice = std::find(site.choices.begin(), site.choices.end(), previous_block);
    const uint source = site.operands[static_cast<std::size_t>(choice - site.choices.begin())];
    taken.push_back(source == none ? Taint{} : values[source]);
  }
  for (std::size_t index = 0; index < phis.size(); ++index) {
    values[phis[index]] = taken[index];
  }
}

std::optional<UnsetTracker::Misuse> UnsetTracker::step(uint item, uint site,
                                                       std::span<const Access> accesses,
                                                       const OperandReader& operands) {
  const Site& instruction = code_.sites[site];
  if (!accesses.empty()) {
    return access_memory(item, site, accesses);
  }
  if (instruction.operation == Operation::unset_variable) {
    assign(item, site,
           {all_of(instruction.lanes), {&code_.private_variables[instruction.variable]}});
    return std::nullopt;
  }
  if (items_[item].values.empty() || instruction.operation == Operation::phi) {
    return std::nullopt;
  }

  const Taint taint = computed(item, site, operands);
  assign(item, site, taint);
  if (instruction.operation == Operation::branch && taint.lanes != 0) {
    if (instruction.guards_store) {
      return Misuse{taint.origin, Action::branch};
    }
    items_[item].steering = items_[item].steering.value_or(taint.origin);
  }
  return std::nullopt;
}

void UnsetTracker::assign(uint item, uint site, const Taint& taint) {
  std::vector<Taint>& values = items_[item].values;
  if (taint.lanes != 0 || !values.empty()) {
    values.resize(code_.sites.size());
    values[site] = taint;
  }
}

UnsetTracker::Taint UnsetTracker::operand(uint item, uint site, std::size_t position) const {
  const std::vector<uint>& sources = code_.sites[site].operands;
  if (items_[item].values.empty() || position >= sources.size() || sources[position] == none) {
    return {};
  }
  Taint taint = items_[item].values[sources[position]];
  if (taint.origin.site == none) {
    taint.origin.site = site;
    taint.origin.item = item;
  }
  return taint;
}

UnsetTracker::Taint UnsetTracker::merged(uint item, uint site) const {
  const Site& instruction = code_.sites[site];
  Taint result;
  for (std::size_t position = 0; position < instruction.operands.size(); ++position) {
    const Taint taint = operand(item, site, position);
    if (taint.lanes == 0) {
      continue;
    }
    if (result.lanes == 0) {
      result.origin = taint.origin;
    }
    const bool same_shape = code_.sites[instruction.operands[position]].lanes == instruction.lanes;
    result.lanes |= same_shape ? taint.lanes : all_of(instruction.lanes);
  }
  return result;
}

UnsetTracker::Taint UnsetTracker::computed(uint item, uint site,
                                           const OperandReader& operands) const {
  const Taint any = merged(item, site);
  if (any.lanes == 0) {
    return any;
  }
  switch (code_.sites[site].operation) {
    case Operation::select:
    case Operation::absorbing:
    case Operation::extract:
    case Operation::insert:
    case Operation::shuffle:
      return lane_by_lane(item, site, operands);
    case Operation::pick:
      return operand(item, site, 1).lanes != 0 && operand(item, site, 0).lanes != 0 ? any : Taint{};
    default:
      return any;
  }
}

UnsetTracker::Taint UnsetTracker::lane_by_lane(uint item, uint site,
                                               const OperandReader& operands) const {
  const Site& instruction = code_.sites[site];
  const std::array inputs{operand(item, site, 0), operand(item, site, 1), operand(item, site, 2)};
  Taint result;
  for (uint lane = 0; lane < instruction.lanes; ++lane) {
    const auto take = [&](uint position, std::uint64_t from_lane) {
      if (has_lane(inputs[position].lanes, from_lane)) {
        result = {result.lanes | 1U << lane, inputs[position].origin};
      }
    };
    const auto is_set_zero = [&](uint position) {
      return !has_lane(inputs[position].lanes, lane) && operands.value(position, lane) == 0;
    };

    if (instruction.operation == Operation::select) {
      take(operands.value(0, lane) != 0 ? 1 : 2, lane);
      take(0, lane);
    } else if (instruction.operation == Operation::extract) {
      take(0, operands.value(1, 0));
    } else if (instruction.operation == Operation::insert) {
      const bool replaced = operands.value(2, 0) == lane;
      take(replaced ? 1 : 0, replaced ? 0 : lane);
    } else if (instruction.operation == Operation::shuffle) {
      if (const uint choice = instruction.choices[lane]; choice != none) {
        take(choice / 32, choice % 32);
      }
    } else if (!is_set_zero(0) && !is_set_zero(1)) {
      take(1, lane);
      take(0, lane);
    }
  }
  return result;
}

std::optional<UnsetTracker::Misuse> UnsetTracker::access_memory(uint item, uint site,
                                                                std::span<const Access> accesses) {
  const Site& instruction = code_.sites[site];
  const Access& access = accesses.back();
  switch (instruction.operation) {
    case Operation::load:
      assign(item, site, read(access, instruction.lanes));
      // An unset index that only picks a value is harmless until that value is used.
      if (Taint address = merged(item, site); address.lanes != 0) {
        assign(item, site, address);
      }
      return std::nullopt;

    case Operation::store: {
      for (std::size_t position = 1; position < instruction.operands.size(); ++position) {
        const Taint address = operand(item, site, position);
        if (address.lanes != 0 && access.region->variable->space != Space::private_memory) {
          return Misuse{address.origin, Action::index};
        }
      }
      const std::optional<Origin>& steered = items_[item].steering;
      return write(access, steered ? Taint{~0U, *steered} : operand(item, site, 0),
                   instruction.lanes);
    }

    case Operation::copy:
      // A structure's padding is never set, so its copy to global memory proves nothing.
      if (accesses.size() == 2) {
        copy(accesses.front(), access);
      }
      return std::nullopt;

    case Operation::atomic:
    case Operation::exchange: {
      const Taint before = read(access, 1);
      const Taint given = merged(item, site);
      assign(item, site, before);
      const bool keeps = instruction.operation == Operation::atomic && before.lanes != 0;
      return write(access, keeps ? before : given, 1);
    }

    default: {
      // A built-in with a pointer argument, such as `fract` or `printf`.
      const Taint taint = instruction.operation == Operation::print ? Taint{} : merged(item, site);
      assign(item, site, taint);
      for (const Access& made : accesses) {
        if (made.action == Action::write) {
          write(made, {}, 1);
        }
      }
      return std::nullopt;
    }
  }
}

UnsetTracker::Taint UnsetTracker::read(const Access& access, uint lanes) {
  Taint taint;
  for (uint byte = access.size; byte-- > 0;) {
    if (access.region->bytes[access.offset + byte] != ByteState::set) {
      taint = {taint.lanes | 1U << (byte * lanes / access.size),
               origin_at(access, access.offset + byte)};
    }
  }
  return taint;
}

std::optional<UnsetTracker::Misuse> UnsetTracker::write(const Access& access, const Taint& taint,
                                                        uint lanes) {
  const bool global = access.region->variable->space == Space::global;
  for (uint byte = 0; byte < access.size; ++byte) {
    const bool unset = !global && has_lane(taint.lanes, byte * lanes / access.size);
    mark(*access.region, access.offset + byte, unset ? &taint.origin : nullptr);
  }
  if (global && taint.lanes != 0) {
    return Misuse{taint.origin, Action::write};
  }
  return std::nullopt;
}

std::optional<UnsetTracker::Misuse> UnsetTracker::copy(const Access& source,
                                                       const Access& destination) {
  const bool global = destination.region->variable->space == Space::global;
  std::optional<Misuse> misuse;
  for (uint byte = 0; byte < std::min(source.size, destination.size); ++byte) {
    const bool unset = source.region->bytes[source.offset + byte] != ByteState::set;
    const Origin origin = unset ? origin_at(source, source.offset + byte) : Origin{};
    mark(*destination.region, destination.offset + byte, unset && !global ? &origin : nullptr);
    if (unset && global && !misuse) {
      misuse = Misuse{origin, Action::write};
    }
  }
  return misuse;
}

}  // namespace gpulab::simulator
