// Reads and writes of images.

#include <stdexcept>

#include "workers/simulator/built_ins/images.hpp"
#include "workers/simulator/machine/memory.hpp"

namespace gpulab::simulator {
namespace {

/// An image is a parameter, so all lanes have the same.
Region& image_of(Regions& regions, Warp& warp, const Op& op) {
  Region& region =
      regions[object_of(warp.lanes<Address>(warp.argument(op, 0))[*Lanes{warp.active}])];
  if (region.image == nullptr ||
      pixel_bytes(*region.image) * volume(region.image->size) != region.bytes) {
    throw std::runtime_error("the argument for " + region.object->variable.name +
                             " is not an image");
  }
  return region;
}

/// Whether a part of a colour leaves any trace in a pixel of this format.
bool is_stored(const ImageFormat& format, uint part, Scalar channel) {
  Colour colour{};
  colour.at(part) = channel == Scalar::f32 ? to_word(1.0F) : 1;
  return write_image(format, {}, colour, channel).bytes !=
         write_image(format, {}, {}, channel).bytes;
}

Fault::Detail detail_of(ImageFault fault) {
  return fault == ImageFault::outside         ? Fault::Detail::outside_image
         : fault == ImageFault::wrong_sampler ? Fault::Detail::image_sampler
                                              : Fault::Detail::image_channel;
}

}  // namespace

void Memory::read_pixel(Warp& warp, const Op& op) {
  const auto [channel, floating] = unpack_detail<ImageAccess>(op.detail);
  Region& region = image_of(regions_, warp, op);
  follow_doubts(warp, op, warp.active);
  std::array<Request, 8> requests{};
  requests.fill(
      {&region, op.site, Action::read, pixel_bytes(*region.image), warp.first_item, 0, 0, 0, {}});
  for (const unsigned lane : Lanes{warp.active}) {
    const Coordinates where{warp.words<3>(op, 2, lane), floating};
    const ImageRead read = read_image(*region.image, {region.data, region.bytes},
                                      {warp.words<1>(op, 1, lane)[0]}, where, channel);
    for (uint part = 0; part < read.colour.size(); ++part) {
      warp.lanes<uint>(warp.result(op, part))[lane] = read.colour[part];
    }
    // Unlike a stray read of a buffer, this only gives an undefined colour.
    if (read.fault != ImageFault::none) {
      mark_undefined(warp, op, lane_bits[lane], detail_of(read.fault));
    }
    for (unsigned pixel = 0; pixel < read.pixels; ++pixel) {
      requests[pixel].lanes |= lane_bits[lane];
      requests[pixel].offsets[lane] = read.offsets[pixel];
      const auto origin =
          doubt_in(region, read.offsets[pixel], requests[0].bytes, warp.first_item + lane, op.site);
      for (uint part = 0; origin && part < read.colour.size(); ++part) {
        warp.doubts.mark(warp.result(op, part), lane, *origin);
      }
    }
  }
  for (const Request& request : requests) {
    if (request.lanes != 0) {
      announce(request);
    }
  }
}

void Memory::write_pixel(Warp& warp, const Op& op) {
  const Scalar channel = unpack_detail<ImageAccess>(op.detail).channel;
  Region& region = image_of(regions_, warp, op);
  constexpr uint first_of_colour = 4;
  for (uint position = 1; position < first_of_colour; ++position) {
    require_meaning(warp, warp.argument(op, position), Action::index, op.site);
  }
  for (uint part = 0; warp.doubts.any() && part < 4; ++part) {
    if (is_stored(*region.image, part, channel)) {
      require_meaning(warp, warp.argument(op, first_of_colour + part), Action::write, op.site);
    }
  }
  const uint bytes = pixel_bytes(*region.image);
  Request request{&region, op.site, Action::write, bytes, warp.first_item, 0, 0, 0, {}};
  for (const unsigned lane : Lanes{warp.active}) {
    const ImageWrite write = write_image(*region.image, {warp.words<3>(op, 1, lane), false},
                                         warp.words<4>(op, first_of_colour, lane), channel);
    if (write.fault != ImageFault::none) {
      if (Fault* fault = faults_.add(Fault::Kind::undefined_value, regions_[0], 0, Action::write,
                                     request.item(lane), op.site)) {
        fault->other = fault->actor;
        fault->detail = detail_of(write.fault);
      }
      continue;
    }
    request.lanes |= lane_bits[lane];
    request.offsets[lane] = write.offset;
    overwrite(request, lane, write.bytes.data());
  }
  announce(request);
}

}  // namespace gpulab::simulator
