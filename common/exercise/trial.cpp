#include "exercise/trial.hpp"

#include <fmt/core.h>

#include <cmath>
#include <stdexcept>

namespace gpulab {
namespace {

/// What is transparent counts as white, since its colour may be anything.
Image in_grey(const Image& rgba) {
  Image grey{rgba.width, rgba.height, 1, {}};
  for (std::size_t first = 0; first < rgba.levels.size(); first += 4) {
    const uchar* pixel = &rgba.levels[first];
    const double luma = 0.299 * pixel[0] + 0.587 * pixel[1] + 0.114 * pixel[2];
    grey.levels.push_back(
        static_cast<uchar>(std::lround(std::lerp(255.0, luma, pixel[3] / 255.0))));
  }
  return grey;
}

ImageFormat format_of_levels(uint width, uint height, int channels) {
  // CL_R, CL_RGBA and CL_UNORM_INT8. A lab's definition sees no OpenCL header.
  constexpr std::uint32_t red = 0x10B0;
  constexpr std::uint32_t rgba = 0x10B5;
  constexpr std::uint32_t normalised_bytes = 0x10D2;
  if (channels != 1 && channels != 4) {
    throw std::invalid_argument(fmt::format("an image has 1 or 4 channels, not {}", channels));
  }
  return {
      ImageFormat::Kind::plane, channels == 1 ? red : rgba, normalised_bytes, {width, height, 1}};
}

}  // namespace

void Trial::use_picture(Image picture) {
  shape_.n = static_cast<uint>(picture.width);
  shape_.height = static_cast<uint>(picture.height);
  picture_ = std::move(picture);
}

Bytes Trial::draw(Element element, std::size_t count) {
  Bytes drawn = draw_values(random_, element, shape_.data, count);
  const auto given = given_.find(calls_of_values_++);
  if (given != given_.end() && given->second.element == element &&
      given->second.bytes.size() == drawn.size()) {
    drawn = given->second.bytes;
  }
  return drawn;
}

Image Trial::image(int channels) {
  if (picture_) {
    has_read_picture_ = true;
    return channels == 1 ? in_grey(*picture_) : *picture_;
  }
  return {static_cast<int>(shape_.n), static_cast<int>(shape_.height), channels,
          values<uchar>(shape_.points() * static_cast<std::size_t>(channels))};
}

BufferId Trial::input_image(const Image& picture) {
  const ImageFormat format = format_of_levels(static_cast<uint>(picture.width),
                                              static_cast<uint>(picture.height), picture.channels);
  if (picture.levels.size() != volume(format.size) * static_cast<uint>(picture.channels)) {
    throw std::invalid_argument("an image's levels do not fit its size and channels");
  }
  const BufferId id = input(picture.levels, picture.layout());
  plan_.buffers[id.index].image = format;
  return id;
}

BufferId Trial::output_image(uint width, uint height, int channels) {
  const ImageFormat format = format_of_levels(width, height, channels);
  const auto lanes = static_cast<uint>(channels);
  const BufferId id = output<uchar>(volume(format.size) * lanes, {width, lanes});
  plan_.buffers[id.index].image = format;
  return id;
}

void Trial::launch(const Range& range, std::vector<Argument> arguments) {
  launch({}, range, std::move(arguments));
}

void Trial::launch(std::string kernel, const Range& range, std::vector<Argument> arguments) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (range.global[axis] == 0 || range.local[axis] == 0 ||
        range.global[axis] % range.local[axis] != 0) {
      throw std::invalid_argument("a launch must be one or more whole work-groups");
    }
  }
  plan_.steps.push_back({Step::Kind::launch, std::move(kernel), range, std::move(arguments)});
}

void Trial::exclusive_scan(BufferId source, BufferId destination) {
  plan_.steps.push_back({Step::Kind::exclusive_scan, {}, {}, {source, destination}});
}

void Trial::name_default_kernel(const std::string& kernel) {
  for (Step& step : plan_.steps) {
    if (step.kind == Step::Kind::launch && step.kernel.empty()) {
      step.kernel = kernel;
    }
  }
}

std::size_t Trial::bytes() const {
  std::size_t sum = 0;
  for (const Buffer& buffer : plan_.buffers) {
    sum += buffer.bytes.size();
  }
  return sum;
}

void Trial::follow(const std::function<Plan(Plan)>& planner) {
  call_ = Step(first_call());
  plan_ = planner(std::move(plan_));
  layouts_.resize(plan_.buffers.size());
}

Expectation Trial::expectation(BufferId buffer, const std::vector<Estimate>& estimates) {
  Expectation result{buffer, {}, {}};
  result.values.reserve(estimates.size());
  result.errors.reserve(estimates.size());
  for (const Estimate& estimate : estimates) {
    result.values.push_back(estimate.value);
    result.errors.push_back(estimate.error);
  }
  return result;
}

BufferId Trial::add(Buffer buffer, Layout layout) {
  if (buffer.bytes.empty()) {
    throw std::invalid_argument("OpenCL has no empty buffers: give this one a cell at least");
  }
  plan_.buffers.push_back(std::move(buffer));
  layouts_.push_back(layout);
  return {plan_.buffers.size() - 1};
}

void Trial::add(Expectation expectation) {
  const Buffer& buffer = plan_.buffers.at(expectation.buffer.index);
  const std::size_t cells = buffer.bytes.size() / size_of(buffer.element);
  if (cells != expectation.values.size()) {
    throw std::invalid_argument(fmt::format("{} values are expected of a buffer that has {} cells",
                                            expectation.values.size(), cells));
  }
  expectation.after_steps = plan_.steps.size();
  expectations_.push_back(std::move(expectation));
}

}  // namespace gpulab
