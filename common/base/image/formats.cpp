#include "base/image/formats.hpp"

#include <stb_image.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <string>

namespace gpulab {
namespace {

std::string_view bytes_at(std::string_view file, std::size_t offset, std::size_t size) {
  if (offset > file.size() || size > file.size() - offset) {
    throw DamagedImage("it is cut short");
  }
  return file.substr(offset, size);
}

std::uint32_t number_at(std::string_view file, std::size_t offset, std::size_t size,
                        bool big_endian = true) {
  const std::string_view bytes = bytes_at(file, offset, size);
  std::uint32_t number = 0;
  for (std::size_t index = 0; index < size; ++index) {
    number = number << 8U | static_cast<std::uint8_t>(bytes[big_endian ? index : size - 1 - index]);
  }
  return number;
}

int exif_orientation(std::string_view tiff) {
  constexpr std::uint32_t orientation_tag = 0x0112;
  constexpr std::size_t entry_bytes = 12;
  const bool big_endian = tiff.starts_with("MM");
  try {
    const std::size_t directory = number_at(tiff, 4, 4, big_endian);
    for (std::size_t index = 0; index < number_at(tiff, directory, 2, big_endian); ++index) {
      const std::size_t entry = directory + 2 + index * entry_bytes;
      if (number_at(tiff, entry, 2, big_endian) == orientation_tag) {
        const auto orientation = static_cast<int>(number_at(tiff, entry + 8, 2, big_endian));
        return orientation >= 1 && orientation <= 8 ? orientation : 1;
      }
    }
    return 1;
  } catch (const DamagedImage&) {
    // Broken notes about a picture do not spoil its pixels.
    return 1;
  }
}

}  // namespace

std::uint32_t png_checksum(std::string_view bytes) {
  static constexpr auto table = [] {
    std::array<std::uint32_t, 256> remainders{};
    for (std::uint32_t byte = 0; byte < remainders.size(); ++byte) {
      std::uint32_t remainder = byte;
      for (int bit = 0; bit < 8; ++bit) {
        remainder = (remainder >> 1U) ^ ((remainder & 1U) * 0xEDB88320U);
      }
      remainders[byte] = remainder;
    }
    return remainders;
  }();
  std::uint32_t checksum = ~0U;
  for (const char byte : bytes) {
    checksum = table[(checksum ^ static_cast<std::uint8_t>(byte)) & 0xFFU] ^ (checksum >> 8U);
  }
  return ~checksum;
}

ImageHeader png_header(std::string_view file) {
  if (bytes_at(file, 12, 4) != "IHDR") {
    throw DamagedImage("it does not start with its size");
  }
  return {number_at(file, 16, 4), number_at(file, 20, 4)};
}

void require_sound_png(std::string_view file) {
  std::string packed;
  std::string_view type;
  for (std::size_t offset = png_signature.size(); type != "IEND";) {
    const std::size_t length = number_at(file, offset, 4);
    const std::string_view chunk = bytes_at(file, offset + 4, 4 + length);
    if (png_checksum(chunk) != number_at(file, offset + 8 + length, 4)) {
      throw DamagedImage("a checksum is wrong");
    }
    type = chunk.substr(0, 4);
    if (type == "IDAT") {
      packed += chunk.substr(4);
    }
    offset += 12 + length;
  }

  // Left to itself, the decoder would unpack gigabytes for a picture of one pixel.
  constexpr std::size_t most_pixel_bytes = 8;
  const ImageHeader header = png_header(file);
  const std::size_t room = (header.width + std::size_t{1}) * most_pixel_bytes * header.height;
  // Not cleared, so that only the part that is used takes up memory.
  const std::unique_ptr<char, decltype(&std::free)> unpacked(static_cast<char*>(std::malloc(room)),
                                                             &std::free);
  if (!unpacked) {
    throw std::bad_alloc();
  }
  if (stbi_zlib_decode_buffer(unpacked.get(), static_cast<int>(room), packed.data(),
                              static_cast<int>(packed.size())) < 0) {
    throw DamagedImage("its data do not unpack to a picture of its size");
  }
}

ImageHeader jpeg_header(std::string_view file) {
  constexpr std::uint32_t padding = 0xFF;
  constexpr std::uint32_t first_frame = 0xC0;
  constexpr std::uint32_t progressive_frame = 0xC2;
  constexpr std::uint32_t start_of_scan = 0xDA;
  constexpr std::uint32_t notes = 0xE1;
  constexpr std::string_view exif_signature{"Exif\0\0", 6};

  ImageHeader header;
  std::size_t offset = 2;
  for (std::uint32_t marker = 0; marker != start_of_scan;) {
    marker = number_at(file, offset + 1, 1);
    if (number_at(file, offset, 1) != padding || marker == padding) {
      marker = 0;
      ++offset;
      continue;
    }
    const std::string_view segment = bytes_at(file, offset + 2, number_at(file, offset + 2, 2));
    if (marker >= first_frame && marker <= progressive_frame && header.width == 0) {
      header.height = number_at(segment, 3, 2);
      header.width = number_at(segment, 5, 2);
    } else if (marker == notes && segment.find(exif_signature) == 2) {
      header.orientation = exif_orientation(segment.substr(2 + exif_signature.size()));
    }
    offset += 2 + segment.size();
  }
  if (file.find("\xFF\xD9", offset) == std::string_view::npos) {
    throw DamagedImage("it is cut short");
  }
  return header;
}

}  // namespace gpulab
