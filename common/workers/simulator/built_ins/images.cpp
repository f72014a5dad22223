#include "workers/simulator/built_ins/images.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "workers/simulator/built_ins/pixels.hpp"

namespace gpulab::simulator {
namespace {

using PixelPlace = std::array<std::int64_t, 3>;

/// The coordinates that a sampler acts on. An array's index comes after them.
unsigned sampled_image_axes(ImageFormat::Kind kind) {
  if (kind == ImageFormat::Kind::volume) {
    return 3;
  }
  return kind == ImageFormat::Kind::plane || kind == ImageFormat::Kind::plane_array ? 2 : 1;
}

bool is_image_array(ImageFormat::Kind kind) {
  return kind == ImageFormat::Kind::line_array || kind == ImageFormat::Kind::plane_array;
}

/// Counted in pixels, and nothing for a place outside the image.
std::optional<std::size_t> pixel_number_at(const ImageFormat& format, const PixelPlace& place) {
  std::size_t number = 0;
  for (std::size_t axis = place.size(); axis-- > 0;) {
    if (place[axis] < 0 || static_cast<std::size_t>(place[axis]) >= format.size[axis]) {
      return std::nullopt;
    }
    number = number * format.size[axis] + static_cast<std::size_t>(place[axis]);
  }
  return number;
}

bool is_defined_sampler(Sampler sampler, bool floating_coordinates, Scalar channel) {
  const std::uint32_t addressing = sampler.bits & Sampler::addressing;
  const bool normalised = (sampler.bits & Sampler::normalised) != 0;
  if (addressing > Sampler::mirrored_repeat || (addressing >= Sampler::repeat && !normalised)) {
    return false;
  }
  if ((sampler.bits & Sampler::linear) != 0) {
    return (sampler.bits & Sampler::nearest) == 0 && floating_coordinates && channel == Scalar::f32;
  }
  return floating_coordinates || !normalised;
}

/// The two pixels that a coordinate lies between. One that is outside stands for the border.
struct SampledAxis {
  std::array<std::int64_t, 2> pixels{};
  float second_share = 0;
};

/// Far places are all alike, and this keeps them within an integer.
std::int64_t pixel_at_or_before(float position) {
  constexpr float far = 0x1p40F;
  return static_cast<std::int64_t>(std::floor(std::clamp(position, -far, far)));
}

/// In pixels, after any repetition.
float sampled_position(Sampler sampler, float coordinate, std::int64_t size) {
  const std::uint32_t addressing = sampler.bits & Sampler::addressing;
  if (addressing == Sampler::repeat) {
    coordinate -= std::floor(coordinate);
  } else if (addressing == Sampler::mirrored_repeat) {
    coordinate = std::abs(coordinate - 2 * std::rint(coordinate / 2));
  }
  return (sampler.bits & Sampler::normalised) != 0 ? coordinate * static_cast<float>(size)
                                                   : coordinate;
}

std::int64_t addressed_pixel(Sampler sampler, std::int64_t pixel, std::int64_t size) {
  switch (sampler.bits & Sampler::addressing) {
    case Sampler::repeat:
      return (pixel + size) % size;
    case Sampler::clamp_to_edge:
    case Sampler::mirrored_repeat:
      return std::clamp<std::int64_t>(pixel, 0, size - 1);
    default:
      return pixel;
  }
}

/// Nothing where OpenCL does not say what is read.
std::optional<SampledAxis> sample_image_axis(Sampler sampler, std::uint32_t bits, bool floating,
                                             std::int64_t size) {
  std::int64_t first = static_cast<std::int32_t>(bits);
  float share = 0;
  bool inside = first >= 0 && first < size;
  if (floating) {
    const auto coordinate = std::bit_cast<float>(bits);
    if (!std::isfinite(coordinate)) {
      return std::nullopt;
    }
    const float position = sampled_position(sampler, coordinate, size);
    if ((sampler.bits & Sampler::linear) != 0) {
      // A pixel's colour holds at its centre.
      const float from_centre = position - 0.5F;
      first = pixel_at_or_before(from_centre);
      share = std::isfinite(from_centre) ? from_centre - std::floor(from_centre) : 0;
      inside = position >= 0 && position <= static_cast<float>(size);
    } else {
      first = pixel_at_or_before(position);
      inside = first >= 0 && first < size;
    }
  }
  if (!inside && (sampler.bits & Sampler::addressing) == 0) {
    return std::nullopt;
  }
  return SampledAxis{
      {addressed_pixel(sampler, first, size), addressed_pixel(sampler, first + 1, size)}, share};
}

/// A read takes the nearest layer that there is, whatever its sampler.
std::int64_t sampled_image_layer(std::uint32_t bits, bool floating, std::int64_t layers) {
  std::int64_t layer = static_cast<std::int32_t>(bits);
  if (floating) {
    const auto coordinate = std::bit_cast<float>(bits);
    layer = std::isnan(coordinate) ? 0 : pixel_at_or_before(std::rint(coordinate));
  }
  return std::clamp<std::int64_t>(layer, 0, layers - 1);
}

ImageRead blend_sampled_pixels(const ImageFormat& format, const PixelLayout& layout,
                               std::span<const std::uint8_t> pixels,
                               const std::array<SampledAxis, 3>& axes) {
  ImageRead read;
  std::array<float, 4> sum{};
  const bool single =
      std::ranges::all_of(axes, [](const SampledAxis& axis) { return axis.second_share == 0; });
  for (unsigned corner = 0; corner < 8; ++corner) {
    PixelPlace place{};
    float weight = 1;
    for (unsigned axis = 0; axis < 3; ++axis) {
      const unsigned side = corner >> axis & 1U;
      place[axis] = axes[axis].pixels[side];
      weight *= side == 1 ? axes[axis].second_share : 1 - axes[axis].second_share;
    }
    // Such a pixel has no effect, so it may be unset, or be written by another work-item.
    if (weight == 0) {
      continue;
    }
    read.colour = layout.border();
    if (const auto number = pixel_number_at(format, place)) {
      const std::size_t offset = *number * layout.bytes();
      if (offset + layout.bytes() > pixels.size()) {
        return {.fault = ImageFault::outside};
      }
      read.colour = layout.decode(pixels.subspan(offset));
      read.offsets[read.pixels++] = static_cast<std::uint32_t>(offset);
    }
    if (single) {
      // Its bits stay as they are: they may be an integer's.
      return read;
    }
    for (std::size_t component = 0; component < sum.size(); ++component) {
      sum[component] += weight * std::bit_cast<float>(read.colour[component]);
    }
  }
  read.colour = std::bit_cast<Colour>(sum);
  return read;
}

}  // namespace

unsigned pixel_bytes(const ImageFormat& format) {
  const auto layout = PixelLayout::of(format);
  return layout ? layout->bytes() : 0;
}

ImageRead read_image(const ImageFormat& format, std::span<const std::uint8_t> pixels,
                     Sampler sampler, const Coordinates& where, Scalar channel) {
  const auto layout = PixelLayout::of(format);
  if (!layout || layout->channel() != channel) {
    return {.fault = ImageFault::wrong_channel_type};
  }
  if (!is_defined_sampler(sampler, where.floating, channel)) {
    return {.fault = ImageFault::wrong_sampler};
  }
  if (std::ranges::find(format.size, 0U) != format.size.end()) {
    return {.fault = ImageFault::outside};
  }
  std::array<SampledAxis, 3> axes{};
  const unsigned sampled = sampled_image_axes(format.kind);
  for (unsigned axis = 0; axis < sampled; ++axis) {
    const auto found = sample_image_axis(sampler, where.bits[axis], where.floating,
                                         static_cast<std::int64_t>(format.size[axis]));
    if (!found) {
      return {.fault = ImageFault::outside};
    }
    axes[axis] = *found;
  }
  if (is_image_array(format.kind)) {
    axes[sampled].pixels.fill(sampled_image_layer(where.bits[sampled], where.floating,
                                                  static_cast<std::int64_t>(format.size[sampled])));
  }
  return blend_sampled_pixels(format, *layout, pixels, axes);
}

ImageWrite write_image(const ImageFormat& format, const Coordinates& where, const Colour& colour,
                       Scalar channel) {
  const auto layout = PixelLayout::of(format);
  if (!layout || layout->channel() != channel) {
    return {.fault = ImageFault::wrong_channel_type};
  }
  PixelPlace place{};
  const unsigned used = sampled_image_axes(format.kind) + (is_image_array(format.kind) ? 1 : 0);
  for (unsigned axis = 0; axis < used; ++axis) {
    place[axis] = static_cast<std::int32_t>(where.bits[axis]);
  }
  const auto number = pixel_number_at(format, place);
  if (!number) {
    return {.fault = ImageFault::outside};
  }
  return {.offset = static_cast<std::uint32_t>(*number * layout->bytes()),
          .bytes = layout->encode(colour)};
}

}  // namespace gpulab::simulator
