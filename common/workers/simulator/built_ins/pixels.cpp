#include "workers/simulator/built_ins/pixels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "workers/simulator/built_ins/half.hpp"

namespace gpulab::simulator {
namespace {

using PixelEncoding = PixelLayout::Encoding;

struct PixelOrder {
  enum class Types : std::uint8_t { unpacked, packed, one_byte, read_as_float };

  std::string_view channels;
  /// The channel types that go with it.
  Types types;
  bool opaque_border;
};

// OpenCL numbers the orders and the types without gaps.
constexpr std::uint32_t first_pixel_order = 0x10B0;
constexpr std::array<PixelOrder, 13> pixel_orders{{
    {"r", PixelOrder::Types::unpacked, true},        // CL_R
    {"a", PixelOrder::Types::unpacked, false},       // CL_A
    {"rg", PixelOrder::Types::unpacked, true},       // CL_RG
    {"ra", PixelOrder::Types::unpacked, false},      // CL_RA
    {"rgb", PixelOrder::Types::packed, true},        // CL_RGB
    {"rgba", PixelOrder::Types::unpacked, false},    // CL_RGBA
    {"bgra", PixelOrder::Types::one_byte, false},    // CL_BGRA
    {"argb", PixelOrder::Types::one_byte, false},    // CL_ARGB
    {"i", PixelOrder::Types::read_as_float, false},  // CL_INTENSITY
    {"l", PixelOrder::Types::read_as_float, true},   // CL_LUMINANCE
    {"r", PixelOrder::Types::unpacked, false},       // CL_Rx
    {"rg", PixelOrder::Types::unpacked, false},      // CL_RGx
    {"rgb", PixelOrder::Types::packed, false},       // CL_RGBx
}};

struct PixelChannelType {
  PixelEncoding encoding;
  unsigned bits;
  /// Only where three channels share one number, with blue in its lowest bits.
  unsigned packed_green_bits = 0;
};

constexpr std::uint32_t first_pixel_channel_type = 0x10D0;
constexpr std::array<PixelChannelType, 15> pixel_channel_types{{
    {PixelEncoding::signed_fraction, 8},         // CL_SNORM_INT8
    {PixelEncoding::signed_fraction, 16},        // CL_SNORM_INT16
    {PixelEncoding::unsigned_fraction, 8},       // CL_UNORM_INT8
    {PixelEncoding::unsigned_fraction, 16},      // CL_UNORM_INT16
    {PixelEncoding::unsigned_fraction, 5, 6},    // CL_UNORM_SHORT_565
    {PixelEncoding::unsigned_fraction, 5, 5},    // CL_UNORM_SHORT_555
    {PixelEncoding::unsigned_fraction, 10, 10},  // CL_UNORM_INT_101010
    {PixelEncoding::signed_integer, 8},          // CL_SIGNED_INT8
    {PixelEncoding::signed_integer, 16},         // CL_SIGNED_INT16
    {PixelEncoding::signed_integer, 32},         // CL_SIGNED_INT32
    {PixelEncoding::unsigned_integer, 8},        // CL_UNSIGNED_INT8
    {PixelEncoding::unsigned_integer, 16},       // CL_UNSIGNED_INT16
    {PixelEncoding::unsigned_integer, 32},       // CL_UNSIGNED_INT32
    {PixelEncoding::floating, 16},               // CL_HALF_FLOAT
    {PixelEncoding::floating, 32},               // CL_FLOAT
}};

bool pixel_order_takes(const PixelOrder& order, const PixelChannelType& type) {
  if (type.packed_green_bits > 0) {
    return order.types == PixelOrder::Types::packed;
  }
  const bool integer = type.encoding == PixelEncoding::signed_integer ||
                       type.encoding == PixelEncoding::unsigned_integer;
  return order.types == PixelOrder::Types::unpacked ||
         (order.types == PixelOrder::Types::one_byte && type.bits == 8) ||
         (order.types == PixelOrder::Types::read_as_float && !integer);
}

/// Intensity and luminance are written from red.
std::size_t colour_component_of(char channel) {
  const std::size_t place = std::string_view("rgba").find(channel);
  return place == std::string_view::npos ? 0 : place;
}

constexpr std::uint32_t largest_in_pixel_field(unsigned bits) { return ~0U >> (32 - bits); }

std::uint32_t decode_pixel_field(PixelEncoding encoding, unsigned bits, std::uint32_t stored) {
  const std::int32_t with_sign = static_cast<std::int32_t>(stored << (32 - bits)) >> (32 - bits);
  const std::uint32_t largest = largest_in_pixel_field(bits);
  switch (encoding) {
    case PixelEncoding::signed_fraction:
      return std::bit_cast<std::uint32_t>(
          std::max(-1.0F, static_cast<float>(with_sign) / static_cast<float>(largest >> 1U)));
    case PixelEncoding::unsigned_fraction:
      return std::bit_cast<std::uint32_t>(static_cast<float>(stored) / static_cast<float>(largest));
    case PixelEncoding::signed_integer:
      return static_cast<std::uint32_t>(with_sign);
    default:
      return encoding == PixelEncoding::floating && bits == 16
                 ? std::bit_cast<std::uint32_t>(float_from_half(static_cast<std::uint16_t>(stored)))
                 : stored;
  }
}

std::uint32_t encode_pixel_fraction(float value, float lowest, float highest) {
  const float scaled = std::isnan(value) ? 0 : std::clamp(value * highest, lowest, highest);
  return static_cast<std::uint32_t>(std::lrint(scaled));
}

/// Bits above the field's may be set.
std::uint32_t encode_pixel_field(PixelEncoding encoding, unsigned bits, std::uint32_t component) {
  const auto value = std::bit_cast<float>(component);
  const std::uint32_t largest = largest_in_pixel_field(bits);
  const auto highest = static_cast<std::int32_t>(largest >> 1U);
  switch (encoding) {
    case PixelEncoding::signed_fraction:
      return encode_pixel_fraction(value, static_cast<float>(-highest - 1),
                                   static_cast<float>(highest));
    case PixelEncoding::unsigned_fraction:
      return encode_pixel_fraction(value, 0, static_cast<float>(largest));
    case PixelEncoding::signed_integer:
      return static_cast<std::uint32_t>(
          std::clamp(static_cast<std::int32_t>(component), -highest - 1, highest));
    case PixelEncoding::unsigned_integer:
      return std::min(component, largest);
    default:
      return bits == 16 ? half_from_double(value, Rounding::to_nearest_even) : component;
  }
}

}  // namespace

std::optional<PixelLayout> PixelLayout::of(const ImageFormat& format) {
  const std::uint32_t order_index = format.channel_order - first_pixel_order;
  const std::uint32_t type_index = format.channel_type - first_pixel_channel_type;
  if (order_index >= pixel_orders.size() || type_index >= pixel_channel_types.size()) {
    return std::nullopt;
  }
  const PixelOrder& order = pixel_orders[order_index];
  const PixelChannelType& type = pixel_channel_types[type_index];
  if (!pixel_order_takes(order, type)) {
    return std::nullopt;
  }
  PixelLayout layout;
  layout.channels_ = order.channels;
  layout.encoding_ = type.encoding;
  layout.opaque_border_ = order.opaque_border;
  const unsigned bits = type.bits;
  if (const unsigned green = type.packed_green_bits; green > 0) {
    layout.fields_ = {{{bits + green, bits}, {bits, green}, {0, bits}}};
    layout.bytes_ = (2 * bits + green + 7) / 8;
  } else {
    layout.fields_ = {{{0, bits}, {bits, bits}, {2 * bits, bits}, {3 * bits, bits}}};
    layout.bytes_ = static_cast<unsigned>(order.channels.size()) * bits / 8;
  }
  return layout;
}

Scalar PixelLayout::channel() const {
  if (encoding_ == Encoding::signed_integer) {
    return Scalar::i32;
  }
  return encoding_ == Encoding::unsigned_integer ? Scalar::u32 : Scalar::f32;
}

std::uint32_t PixelLayout::one() const {
  return channel() == Scalar::f32 ? std::bit_cast<std::uint32_t>(1.0F) : 1;
}

Colour PixelLayout::border() const { return {0, 0, 0, opaque_border_ ? one() : 0}; }

Colour PixelLayout::decode(std::span<const std::uint8_t> pixel) const {
  // No field crosses from one of these words into the next.
  std::array<std::uint32_t, 4> words{};
  for (unsigned byte = 0; byte < bytes_; ++byte) {
    words[byte / 4] |= std::uint32_t{pixel[byte]} << (8 * (byte % 4));
  }
  Colour colour{0, 0, 0, one()};
  for (std::size_t index = 0; index < channels_.size(); ++index) {
    const auto [start, size] = fields_[index];
    const std::uint32_t stored = words[start / 32] >> (start % 32) & largest_in_pixel_field(size);
    colour[colour_component_of(channels_[index])] = decode_pixel_field(encoding_, size, stored);
  }
  if (channels_ == "i" || channels_ == "l") {
    return {colour[0], colour[0], colour[0], channels_ == "i" ? colour[0] : one()};
  }
  return colour;
}

std::array<std::uint8_t, 16> PixelLayout::encode(const Colour& colour) const {
  std::array<std::uint32_t, 4> words{};
  for (std::size_t index = 0; index < channels_.size(); ++index) {
    const auto [start, size] = fields_[index];
    const std::uint32_t stored =
        encode_pixel_field(encoding_, size, colour[colour_component_of(channels_[index])]);
    words[start / 32] |= (stored & largest_in_pixel_field(size)) << (start % 32);
  }
  std::array<std::uint8_t, 16> pixel{};
  for (unsigned byte = 0; byte < bytes_; ++byte) {
    pixel[byte] = static_cast<std::uint8_t>(words[byte / 4] >> (8 * (byte % 4)));
  }
  return pixel;
}

}  // namespace gpulab::simulator
