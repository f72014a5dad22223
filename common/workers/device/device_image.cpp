#include "workers/device/device_image.hpp"

#include <stdexcept>

namespace gpulab::device {
namespace {

constexpr Triple image_origin{};

cl::Memory create_image(const cl::Context& context, const ImageFormat& format,
                        const cl::Buffer& storage) {
  const cl::ImageFormat pixel(format.channel_order, format.channel_type);
  const auto [first, second, third] = format.size;
  constexpr cl_mem_flags access = CL_MEM_READ_WRITE;
  switch (format.kind) {
    case ImageFormat::Kind::line:
      return cl::Image1D(context, access, pixel, first);
    case ImageFormat::Kind::line_buffer:
      return cl::Image1DBuffer(context, access, pixel, first, storage);
    case ImageFormat::Kind::line_array:
      return cl::Image1DArray(context, access, pixel, second, first, 0);
    case ImageFormat::Kind::plane_array:
      return cl::Image2DArray(context, access, pixel, third, first, second, 0, 0);
    case ImageFormat::Kind::volume:
      return cl::Image3D(context, access, pixel, first, second, third);
    default:
      return cl::Image2D(context, access, pixel, first, second);
  }
}

void require_image_call(cl_int status, const char* call) {
  if (status != CL_SUCCESS) {
    throw cl::Error(status, call);
  }
}

cl_addressing_mode addressing_mode_of(std::uint32_t bits) {
  switch (bits & Sampler::addressing) {
    case Sampler::clamp_to_edge:
      return CL_ADDRESS_CLAMP_TO_EDGE;
    case Sampler::clamp:
      return CL_ADDRESS_CLAMP;
    case Sampler::repeat:
      return CL_ADDRESS_REPEAT;
    case Sampler::mirrored_repeat:
      return CL_ADDRESS_MIRRORED_REPEAT;
    default:
      return CL_ADDRESS_NONE;
  }
}

}  // namespace

DeviceImage::DeviceImage(const cl::Context& context, cl::CommandQueue queue, const Buffer& initial)
    : queue_(std::move(queue)),
      size_(initial.image.size),
      bytes_(initial.bytes.size()),
      storage_(initial.image.kind == ImageFormat::Kind::line_buffer
                   ? cl::Buffer(context, CL_MEM_READ_WRITE, bytes_)
                   : cl::Buffer()),
      image_(create_image(context, initial.image, storage_)) {
  std::size_t pixel_bytes = 0;
  require_image_call(
      clGetImageInfo(image_(), CL_IMAGE_ELEMENT_SIZE, sizeof pixel_bytes, &pixel_bytes, nullptr),
      "clGetImageInfo");
  // The driver would go past the end of the bytes.
  if (volume(size_) * pixel_bytes != bytes_) {
    throw std::runtime_error("an image's bytes do not fit its size and format");
  }
  write(initial.bytes);
}

Bytes DeviceImage::read() const {
  Bytes bytes(bytes_);
  require_image_call(clEnqueueReadImage(queue_(), image_(), CL_TRUE, image_origin.data(),
                                        size_.data(), 0, 0, bytes.data(), 0, nullptr, nullptr),
                     "clEnqueueReadImage");
  return bytes;
}

void DeviceImage::write(const Bytes& content) {
  require_image_call(clEnqueueWriteImage(queue_(), image_(), CL_TRUE, image_origin.data(),
                                         size_.data(), 0, 0, content.data(), 0, nullptr, nullptr),
                     "clEnqueueWriteImage");
}

cl::Sampler make_sampler(const cl::Context& context, const Argument& argument) {
  const auto bits = static_cast<std::uint32_t>(value_at(argument.value, Element::u32, 0));
  const cl_filter_mode filter =
      (bits & Sampler::linear) != 0 ? CL_FILTER_LINEAR : CL_FILTER_NEAREST;
  return {context, bits & Sampler::normalised, addressing_mode_of(bits), filter};
}

}  // namespace gpulab::device
