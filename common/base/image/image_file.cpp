#include "base/image/image_file.hpp"

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_resize.h>
#include <stb_image_write.h>

#include <cmath>
#include <memory>

#include "base/image/formats.hpp"

namespace gpulab {
namespace {

Image blank_rgba(int width, int height) {
  return {width, height, 4, std::vector<uchar>(std::size_t(width) * std::size_t(height) * 4)};
}

/// Cameras store the sensor's rows as they come, and note which way up it was held.
Image upright(const Image& stored, int orientation) {
  const bool transposed = orientation >= 5;
  const bool from_right = orientation % 4 == 3 || orientation == 2 || orientation == 8;
  const bool from_bottom = orientation % 4 == 3 || orientation == 4 || orientation == 6;
  Image image = transposed ? blank_rgba(stored.height, stored.width)
                           : blank_rgba(stored.width, stored.height);
  auto level = image.levels.begin();
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) {
      const int column = transposed ? y : x;
      const int row = transposed ? x : y;
      for (int channel = 0; channel < 4; ++channel) {
        *level++ = stored.clamped(from_right ? stored.width - 1 - column : column,
                                  from_bottom ? stored.height - 1 - row : row, channel);
      }
    }
  }
  return image;
}

LoadedImage decode_within(const std::string& file, std::size_t most_pixels) {
  int width = 0;
  int height = 0;
  const std::unique_ptr<uchar, decltype(&stbi_image_free)> levels(
      stbi_load_from_memory(reinterpret_cast<const uchar*>(file.data()),
                            static_cast<int>(file.size()), &width, &height, nullptr, 4),
      &stbi_image_free);
  if (!levels) {
    const char* reason = stbi_failure_reason();
    throw DamagedImage(fmt::format("the decoder says \"{}\"", reason != nullptr ? reason : ""));
  }
  const std::size_t pixels = std::size_t(width) * std::size_t(height);
  if (pixels <= most_pixels) {
    return {{width, height, 4, {levels.get(), levels.get() + 4 * pixels}}};
  }

  const double scale = std::sqrt(double(most_pixels) / double(pixels));
  Image small = blank_rgba(std::max(1, static_cast<int>(width * scale)),
                           std::max(1, static_cast<int>(height * scale)));
  constexpr int alpha_channel = 3;
  if (stbir_resize_uint8_srgb(levels.get(), width, height, 0, small.levels.data(), small.width,
                              small.height, 0, 4, alpha_channel, 0) == 0) {
    throw std::bad_alloc();
  }
  return {std::move(small), true};
}

void require_decodable_size(const os::Path& path, const ImageHeader& header) {
  const std::size_t pixels = std::size_t{header.width} * header.height;
  if (pixels == 0) {
    throw DamagedImage("it has no pixels, or is of a rare kind");
  }
  if (pixels > most_decoded_pixels ||
      std::max(header.width, header.height) > longest_decoded_side) {
    throw std::runtime_error(
        fmt::format("{} is too large: {} by {} pixels\n"
                    "Scale it down to at most {} megapixels, and {} pixels along a side.",
                    path.string(), header.width, header.height, most_decoded_pixels / 1'000'000,
                    longest_decoded_side));
  }
}

std::string read_image_bytes(const os::Path& path) {
  // A path that has no size gets its error from the reading.
  std::error_code no_size;
  if (std::filesystem::file_size(path, no_size) > most_image_file_bytes && !no_size) {
    throw std::runtime_error(fmt::format("{} is too large: an image file may have up to {} MiB",
                                         path.string(), most_image_file_bytes >> 20U));
  }
  return os::read_file(path, most_image_file_bytes);
}

}  // namespace

LoadedImage read_image(const os::Path& path, std::size_t most_pixels) {
  const std::string file = read_image_bytes(path);
  const bool is_png = file.starts_with(png_signature);
  if (!is_png && !file.starts_with(jpeg_signature)) {
    throw std::runtime_error(fmt::format(
        "{} is neither a PNG nor a JPEG\nExport it as one of them from an image viewer.",
        path.string()));
  }
  try {
    const ImageHeader header = is_png ? png_header(file) : jpeg_header(file);
    require_decodable_size(path, header);
    if (is_png) {
      require_sound_png(file);
    }
    LoadedImage loaded = decode_within(file, most_pixels);
    loaded.image = upright(loaded.image, header.orientation);
    return loaded;
  } catch (const DamagedImage& damage) {
    throw std::runtime_error(fmt::format("{} is a damaged {}: {}", path.string(),
                                         is_png ? "PNG" : "JPEG", damage.what()));
  }
}

std::string encode_png(const Image& image) {
  std::string file;
  const auto append = [](void* target, void* bytes, int size) {
    static_cast<std::string*>(target)->append(static_cast<const char*>(bytes), std::size_t(size));
  };
  if (stbi_write_png_to_func(append, &file, image.width, image.height, image.channels,
                             image.levels.data(), 0) == 0) {
    throw std::bad_alloc();
  }
  return file;
}

}  // namespace gpulab
