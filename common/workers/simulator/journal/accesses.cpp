// The journalist's part for memory. It sees each op after the machine has carried it out.

#include <cstring>

#include "workers/simulator/built_ins/images.hpp"
#include "workers/simulator/journal/journalist.hpp"

namespace gpulab::simulator {
namespace {

Flaw flaw_in(const Warp& warp, Register place, unsigned lane) {
  if (!has_lane(warp.doubts.of(place), lane)) {
    return Flaw::none;
  }
  return warp.doubts.origin(place, lane, 0).detail == Fault::Detail::none ? Flaw::unset
                                                                          : Flaw::undefined;
}

Access component_of(const Access& whole, uint part, uint bytes) {
  Access component = whole;
  component.offset += part * bytes;
  component.bytes = whole.bytes.subspan(part * bytes, bytes);
  return component;
}

/// False for the variables that the compiler makes up.
bool is_declared(const Object& object) {
  const Shape& shape = object.shape;
  return !object.hidden && (shape.type || shape.element || !shape.members.empty());
}

}  // namespace

Flaw Journalist::gather(Warp& warp, const Op& op, uint first, uint count, uint bytes,
                        unsigned lane) {
  gathered_.resize(std::size_t{count} * bytes);
  Flaw flaw = Flaw::none;
  for (uint part = 0; part < count; ++part) {
    const Register place = warp.result(op, first + part);
    const std::uint64_t bits = warp.get(place, lane, kernel_->slots[place / slot_bytes]);
    std::memcpy(&gathered_[part * bytes], &bits, bytes);
    flaw = std::max(flaw, flaw_in(warp, place, lane));
  }
  return flaw;
}

Access Journalist::access_at(Warp& warp, Register address, unsigned lane, uint site, ByteSpan bytes,
                             Flaw flaw) {
  const Address target = warp.lanes<Address>(address)[lane];
  const Region& region = (*regions_)[object_of(target)];
  const auto offset = region.id == 0 ? 0 : static_cast<std::int64_t>(target - start_of(region.id));
  const bool inside =
      offset >= 0 && static_cast<std::size_t>(offset) + bytes.size() <= region.bytes;
  Doer by = doer(warp.first_item + lane, site);
  by.time = ++accesses_;
  return {region, offset, bytes, by, inside ? flaw : Flaw::stray};
}

void Journalist::tell_access(const Warp& warp, Moment::Kind kind, const Access& access,
                             ByteSpan old_bytes) {
  const bool reads = kind == Moment::Kind::reads;
  const bool is_ordinary_shared = access.is_shared() && !access.is_stray();
  if (!reads && is_ordinary_shared) {
    snapshots_.wrote(access);
  }
  const Object& object = *access.region.object;
  // The reads of private arrays are left out, like those of other variables.
  const bool is_shown =
      access.is_stray() || (is_declared(object) && (access.is_shared() || !reads));
  if (diary_of_[access.by.item] == nullptr || !is_shown) {
    return;
  }
  auto [cell, value] = reading_of(*kernel_, object, access.offset, access.bytes);
  Moment moment{.kind = access.is_shared() || access.is_stray() ? kind : Moment::Kind::sets,
                .by = access.by,
                .name = std::move(cell),
                .value = std::move(value),
                .flaw = access.flaw};
  if (!old_bytes.empty()) {
    moment.old_value = reading_of(*kernel_, object, access.offset, old_bytes).value;
  }
  if (kind != Moment::Kind::writes && is_ordinary_shared) {
    moment.writers = flow_.writers(access);
  }
  tell(warp, std::move(moment), &access);
}

void Journalist::loaded(Warp& warp, const Op& op, unsigned lane) {
  const Register address = warp.argument(op, 0);
  const Flaw flaw = gather(warp, op, 0, op.results, op.detail, lane);
  const Access access = access_at(warp, address, lane, op.site, gathered_, flaw);
  tell_access(warp, Moment::Kind::reads, access);
  for (uint part = 0; part < op.results; ++part) {
    flow_.source(warp, warp.result(op, part), lane) =
        flow_.read(component_of(access, part, op.detail), flow_.source(warp, address, lane));
  }
}

void Journalist::stored(Warp& warp, const Op& op, unsigned lane) {
  const Register address = warp.argument(op, 0);
  const uint parts = op.arguments - 1U;
  const Flaw flaw = gather(warp, op, 1, parts, op.detail, lane);
  const Access access = access_at(warp, address, lane, op.site, gathered_, flaw);
  tell_access(warp, Moment::Kind::writes, access);
  for (uint part = 0; part < parts; ++part) {
    flow_.write(component_of(access, part, op.detail),
                flow_.source(warp, warp.argument(op, part + 1), lane),
                flow_.source(warp, address, lane));
  }
}

void Journalist::copied_or_filled(Warp& warp, const Op& op, unsigned lane) {
  const Register destination = warp.argument(op, 0);
  const Register source = warp.argument(op, 1);
  const EventId index = flow_.source(warp, destination, lane);
  if (op.opcode == Opcode::fill) {
    gathered_.assign(op.detail, static_cast<std::uint8_t>(warp.lanes<uint>(source)[0]));
    const Access to = access_at(warp, destination, lane, op.site, gathered_);
    tell_access(warp, Moment::Kind::writes, to);
    return flow_.fill(to, index);
  }
  gathered_.assign(op.detail, 0);
  const Access from = access_at(warp, source, lane, op.site, gathered_);
  const Access to = access_at(warp, destination, lane, op.site, gathered_);
  // The source may have been overwritten since, by another lane.
  if (const Access& holder = to.is_stray() ? from : to; !holder.is_stray()) {
    std::copy_n(holder.region.data + holder.place(), op.detail, gathered_.begin());
  }
  tell_access(warp, Moment::Kind::reads, from);
  tell_access(warp, Moment::Kind::writes, to);
  flow_.copy(from, flow_.source(warp, source, lane), to, index);
}

void Journalist::updated(Warp& warp, const Op& op, unsigned lane) {
  const Register address = warp.argument(op, 0);
  const uint bytes = bytes_in(unpack_detail<Atomic>(op.detail).scalar);
  const Flaw flaw = gather(warp, op, 0, 1, bytes, lane);
  const Bytes old_bytes = gathered_;
  const Access found = access_at(warp, address, lane, op.site, old_bytes, flaw);
  if (!found.is_stray()) {
    std::copy_n(found.region.data + found.place(), bytes, gathered_.begin());
  }
  // The lanes took turns, so this one left what the next one at the same cell found.
  const Address* targets = warp.lanes<Address>(address);
  for (const unsigned later : Lanes{warp.active & ~(2 * lane_bits[lane] - 1)}) {
    if (targets[later] == targets[lane]) {
      gather(warp, op, 0, 1, bytes, later);
      break;
    }
  }
  Access left = found;
  left.bytes = gathered_;
  tell_access(warp, Moment::Kind::updates, left, old_bytes);

  const auto source_of = [&](uint position) {
    return flow_.source(warp, warp.argument(op, position), lane);
  };
  const EventId read = flow_.read(found, source_of(0));
  flow_.source(warp, warp.result(op), lane) = read;
  flow_.write(left, flow_.mix(read, source_of(1)), source_of(0), Event::Kind::atomic);
}

void Journalist::read_pixels(Warp& warp, const Op& op, unsigned lane) {
  const auto [channel, floating] = unpack_detail<ImageAccess>(op.detail);
  const Access start = access_at(warp, warp.argument(op, 0), lane, op.site, {});
  const Region& image = start.region;
  const ImageRead read =
      read_image(*image.image, {image.data, image.bytes}, {warp.words<1>(op, 1, lane)[0]},
                 {warp.words<3>(op, 2, lane), floating}, channel);
  const uint bytes = pixel_bytes(*image.image);
  std::array<EventId, 4> colour{};
  for (const uint offset : std::span(read.offsets).first(read.pixels)) {
    const Access pixel{image, offset, {image.data + offset, bytes}, start.by};
    tell_access(warp, Moment::Kind::reads, pixel);
    for (uint part = 0; part < std::min(bytes, 4U); ++part) {
      colour.at(part) = flow_.mix(colour.at(part), flow_.read(component_of(pixel, part, 1), 0));
    }
  }
  for (uint part = 0; part < colour.size(); ++part) {
    flow_.source(warp, warp.result(op, part), lane) = colour.at(part);
  }
}

void Journalist::wrote_pixel(Warp& warp, const Op& op, unsigned lane) {
  constexpr uint first_of_colour = 4;
  const Access start = access_at(warp, warp.argument(op, 0), lane, op.site, {});
  const ImageFormat& format = *start.region.image;
  const ImageWrite write = write_image(format, {warp.words<3>(op, 1, lane), false},
                                       warp.words<4>(op, first_of_colour, lane),
                                       unpack_detail<ImageAccess>(op.detail).channel);
  if (write.fault != ImageFault::none) {
    return tell_all(warp, lane_bits[lane], op.site,
                    {.kind = Moment::Kind::passes, .name = "fails to write a pixel"});
  }
  const uint bytes = pixel_bytes(format);
  const Access pixel{start.region, write.offset, {write.bytes.data(), bytes}, start.by};
  tell_access(warp, Moment::Kind::writes, pixel);
  for (uint part = 0; part < std::min(bytes, 4U); ++part) {
    flow_.write(component_of(pixel, part, 1),
                flow_.source(warp, warp.argument(op, first_of_colour + part), lane), 0);
  }
}

void Journalist::copied(const Region& from, std::size_t source, const Region& to,
                        std::size_t destination, std::size_t bytes, uint site) {
  Doer by = doer(0, site);
  by.whole_group = true;
  by.time = ++accesses_;
  const ByteSpan content(to.data + destination, bytes);
  const Access write{to, static_cast<std::int64_t>(destination), content, by};
  flow_.copy({from, static_cast<std::int64_t>(source), content, by}, 0, write, 0);
  snapshots_.wrote(write);
}

}  // namespace gpulab::simulator
