#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "base/text/text.hpp"
#include "exercise/random.hpp"
#include "run/machine.hpp"
#include "run/workers.hpp"
#include "tests/support/jobs.hpp"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

namespace gpulab::test {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::IsEmpty;
using testing::Pointwise;
using ImageKind = ImageFormat::Kind;

template <class T>
Buffer buffer_holding(const std::vector<T>& values, const ImageFormat& format = {}) {
  return {.element = element_of<T>(),
          .bytes = to_bytes(values.data(), values.size() * sizeof(T)),
          .image = format};
}

template <class T>
std::vector<T> cells_after(const Plan& plan, const Outcome& outcome, std::size_t buffer) {
  const Bytes& changed = outcome.buffers.at(buffer);
  const Bytes& bytes = changed.empty() ? plan.buffers[buffer].bytes : changed;
  std::vector<T> cells(bytes.size() / sizeof(T));
  std::memcpy(cells.data(), bytes.data(), bytes.size());
  return cells;
}

Observation all_run(Observation seen, const Job& job) {
  if (seen.outcomes.size() != job.runs.size()) {
    throw std::runtime_error("the kernel did not run: " + seen.reason +
                             (seen.build ? seen.build->log : ""));
  }
  return seen;
}

Observation simulate_images(const Job& job) {
  return all_run(run_on_simulator(wanting_its_kernels(job), WorkerLimits{}.simulator), job);
}

struct ImageRun {
  Plan plan;
  Outcome outcome;
};

/// One work-item runs `body`, with `image` and with `out`, which has four floats.
ImageRun run_with_image(const std::string& type, const Buffer& image, const std::string& body,
                        uint items = 1) {
  const Plan plan{{image, buffer_holding(std::vector<float>(4, -9))},
                  {{Step::Kind::launch, "k", cover(items, items), {BufferId{0}, BufferId{1}}}}};
  const std::string source =
      fmt::format("kernel void k({} image, global float4* out) {{ {} }}", type, body);
  return {plan, simulate_images({source, {}, {{plan}}}).outcomes.at(0)};
}

std::vector<float> colour_read(const Buffer& image, const std::string& expression,
                               const std::string& type = "image2d_t") {
  const ImageRun run = run_with_image(type, image, "*out = convert_float4(" + expression + ");");
  EXPECT_THAT(run.outcome.faults, IsEmpty()) << expression;
  return cells_after<float>(run.plan, run.outcome, 1);
}

template <class T>
Buffer one_pixel(cl_channel_order order, cl_channel_type type, const std::vector<T>& channels) {
  return buffer_holding(channels, {ImageKind::plane, order, type});
}

std::vector<float> first_colour(const Buffer& image, const std::string& letters = "f") {
  return colour_read(image, "read_image" + letters + "(image, (int2)0)");
}

/// The channels of a pixel after the call `write_image<letters>` with `colour`.
template <class T>
std::vector<T> pixel_written(cl_channel_order order, cl_channel_type type, std::size_t channels,
                             const std::string& letters, const std::string& colour) {
  const ImageRun run =
      run_with_image("write_only image2d_t", one_pixel(order, type, std::vector<T>(channels, 77)),
                     fmt::format("write_image{}(image, (int2)0, {});", letters, colour));
  EXPECT_THAT(run.outcome.faults, IsEmpty()) << colour;
  return cells_after<T>(run.plan, run.outcome, 0);
}

TEST(Image, EachOrderPutsItsChannelsInPlace) {
  const auto colour = [](cl_channel_order order, const std::vector<float>& channels) {
    return first_colour(one_pixel(order, CL_FLOAT, channels));
  };
  EXPECT_THAT(colour(CL_R, {2}), ElementsAre(2, 0, 0, 1));
  EXPECT_THAT(colour(CL_Rx, {2}), ElementsAre(2, 0, 0, 1));
  EXPECT_THAT(colour(CL_A, {2}), ElementsAre(0, 0, 0, 2));
  EXPECT_THAT(colour(CL_RG, {2, 3}), ElementsAre(2, 3, 0, 1));
  EXPECT_THAT(colour(CL_RGx, {2, 3}), ElementsAre(2, 3, 0, 1));
  EXPECT_THAT(colour(CL_RA, {2, 3}), ElementsAre(2, 0, 0, 3));
  EXPECT_THAT(colour(CL_INTENSITY, {2}), ElementsAre(2, 2, 2, 2));
  EXPECT_THAT(colour(CL_LUMINANCE, {2}), ElementsAre(2, 2, 2, 1));
  EXPECT_THAT(first_colour(one_pixel<uchar>(CL_BGRA, CL_UNSIGNED_INT8, {1, 2, 3, 4}), "ui"),
              ElementsAre(3, 2, 1, 4));
  EXPECT_THAT(first_colour(one_pixel<std::int8_t>(CL_ARGB, CL_SIGNED_INT8, {1, 2, 3, -4}), "i"),
              ElementsAre(2, 3, -4, 1));
  EXPECT_THAT(first_colour(one_pixel<std::int16_t>(CL_R, CL_SIGNED_INT16, {-300}), "i"),
              ElementsAre(-300, 0, 0, 1));
}

TEST(Image, FractionsAndHalvesAreRead) {
  EXPECT_THAT(first_colour(one_pixel<std::int8_t>(CL_RGBA, CL_SNORM_INT8, {-128, -127, 0, 127})),
              ElementsAre(-1, -1, 0, 1));
  EXPECT_THAT(first_colour(one_pixel<ushort>(CL_RG, CL_UNORM_INT16, {65535, 13107})),
              ElementsAre(1, 0.2F, 0, 1));
  EXPECT_THAT(first_colour(one_pixel<ushort>(CL_RG, CL_HALF_FLOAT, {0xC100, 1})),
              ElementsAre(-2.5F, 0x1p-24F, 0, 1));
  EXPECT_THAT(first_colour(one_pixel<ushort>(CL_RGB, CL_UNORM_SHORT_565, {0b11111'010101'00000})),
              ElementsAre(1, 1 / 3.0F, 0, 1));
  EXPECT_THAT(first_colour(one_pixel<ushort>(CL_RGB, CL_UNORM_SHORT_555, {0b1'00000'11111'00001})),
              ElementsAre(0, 1, 1 / 31.0F, 1));
  EXPECT_THAT(first_colour(one_pixel<uint>(CL_RGBx, CL_UNORM_INT_101010, {341U << 20U | 1023U})),
              ElementsAre(1 / 3.0F, 0, 1, 1));
}

TEST(Image, AWriteRoundsToEvenAndSaturates) {
  EXPECT_THAT(pixel_written<uchar>(CL_RGBA, CL_UNORM_INT8, 4, "f", "(float4)(0.5f, -1, 7, NAN)"),
              ElementsAre(128, 0, 255, 0));
  EXPECT_THAT(
      pixel_written<std::int16_t>(CL_RGBA, CL_SNORM_INT16, 4, "f", "(float4)(-1, 2, -0.5f, 0)"),
      ElementsAre(-32767, 32767, -16384, 0));
  EXPECT_THAT(
      pixel_written<std::int8_t>(CL_BGRA, CL_SIGNED_INT8, 4, "i", "(int4)(-200, 200, -3, 4)"),
      ElementsAre(-3, 127, -128, 4));
  EXPECT_THAT(pixel_written<ushort>(CL_RA, CL_UNSIGNED_INT16, 2, "ui", "(uint4)(1 << 31, 1, 2, 3)"),
              ElementsAre(65535, 3));
  EXPECT_THAT(pixel_written<ushort>(CL_RG, CL_HALF_FLOAT, 2, "f", "(float4)(2049, 2051, 0, 0)"),
              ElementsAre(0x6800, 0x6802));
  EXPECT_THAT(pixel_written<ushort>(CL_RGB, CL_UNORM_SHORT_565, 1, "f", "(float4)(2, 0.5f, -1, 0)"),
              ElementsAre(0b11111'100000'00000));
  EXPECT_THAT(pixel_written<float>(CL_LUMINANCE, CL_FLOAT, 1, "f", "(float4)(5, 6, 7, 8)"),
              ElementsAre(5));
}

/// The red that a sampler finds in a line of the pixels 10, 20, 30 and 40.
float red_in_line(const std::string& sampler, const std::string& place) {
  return colour_read(
      buffer_holding<float>({10, 20, 30, 40}, {ImageKind::line, CL_R, CL_FLOAT, {4, 1, 1}}),
      fmt::format("read_imagef(image, {}, {})", sampler, place), "image1d_t")[0];
}

TEST(Image, NearestPixelUnderEachAddressing) {
  const std::string nearest = "CLK_FILTER_NEAREST | CLK_ADDRESS_";
  const std::string normalised = "CLK_NORMALIZED_COORDS_TRUE | " + nearest;
  EXPECT_EQ(red_in_line(nearest + "NONE", "2.99f"), 30);
  EXPECT_EQ(red_in_line(nearest + "CLAMP_TO_EDGE", "INT_MIN"), 10);
  EXPECT_EQ(red_in_line(nearest + "CLAMP_TO_EDGE", "1e30f"), 40);
  EXPECT_EQ(red_in_line(nearest + "CLAMP", "-0.01f"), 0);
  EXPECT_EQ(red_in_line(normalised + "CLAMP", "0.5f"), 30);
  EXPECT_EQ(red_in_line(normalised + "REPEAT", "-0.125f"), 40);
  EXPECT_EQ(red_in_line(normalised + "REPEAT", "2.375f"), 20);
  EXPECT_EQ(red_in_line(normalised + "MIRRORED_REPEAT", "1.0f"), 40);
  EXPECT_EQ(red_in_line(normalised + "MIRRORED_REPEAT", "1.375f"), 30);
  EXPECT_EQ(red_in_line(normalised + "MIRRORED_REPEAT", "-0.375f"), 20);
}

TEST(Image, LinearFilterUnderEachAddressing) {
  const std::string linear = "CLK_FILTER_LINEAR | CLK_ADDRESS_";
  const std::string normalised = "CLK_NORMALIZED_COORDS_TRUE | " + linear;
  EXPECT_EQ(red_in_line(linear + "NONE", "1.25f"), 17.5F);
  EXPECT_EQ(red_in_line(linear + "NONE", "3.5f"), 40);
  EXPECT_EQ(red_in_line(linear + "CLAMP_TO_EDGE", "4.0f"), 40);
  EXPECT_EQ(red_in_line(linear + "CLAMP", "4.0f"), 20);
  EXPECT_EQ(red_in_line(normalised + "REPEAT", "1.0f"), 25);
  EXPECT_EQ(red_in_line(normalised + "MIRRORED_REPEAT", "1.25f"), 35);
}

TEST(Image, TheBorderIsOpaqueOnlyForSomeOrders) {
  const auto border = [](cl_channel_order order, std::size_t channels) {
    return colour_read(one_pixel(order, CL_FLOAT, std::vector<float>(channels, 5)),
                       "read_imagef(image, CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST, (int2)(0, 1))");
  };
  EXPECT_THAT(border(CL_R, 1), ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(border(CL_LUMINANCE, 1), ElementsAre(0, 0, 0, 1));
  EXPECT_THAT(border(CL_Rx, 1), ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(border(CL_RGBA, 4), ElementsAre(0, 0, 0, 0));
}

TEST(Image, AnArrayGivesItsNearestLayerAndNeverBlendsTwo) {
  const Buffer layers =
      buffer_holding<float>({10, 20, 30}, {ImageKind::line_array, CL_R, CL_FLOAT, {1, 3, 1}});
  const auto red = [&](const std::string& layer) {
    return colour_read(
        layers,
        "read_imagef(image, CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR, (float2)(0.5f, " + layer + "))",
        "image1d_array_t")[0];
  };
  EXPECT_EQ(red("0.5f"), 10);
  EXPECT_EQ(red("0.75f"), 20);
  EXPECT_EQ(red("9.0f"), 30);
  EXPECT_EQ(colour_read(layers,
                        "read_imagef(image, CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | "
                        "CLK_FILTER_NEAREST, (float2)(0.5f, 1))",
                        "image1d_array_t")[0],
            20);
}

TEST(Image, WhatOpenClLeavesUndefinedIsAFault) {
  using Found = std::vector<std::pair<Fault::Kind, Fault::Detail>>;
  const auto faults = [](const std::string& access, const std::string& body, uint items = 1) {
    Found found;
    const Buffer image = one_pixel<float>(CL_R, CL_FLOAT, {1});
    for (const Fault& fault :
         run_with_image(access + " image2d_t", image, body, items).outcome.faults) {
      found.emplace_back(fault.kind, fault.detail);
    }
    return found;
  };
  const Found outside{{Fault::Kind::undefined_value, Fault::Detail::outside_image}};
  const Found channel{{Fault::Kind::undefined_value, Fault::Detail::image_channel}};
  const Found sampler{{Fault::Kind::undefined_value, Fault::Detail::image_sampler}};
  EXPECT_EQ(faults("read_only", "*out = read_imagef(image, (int2)(1, 0));"), outside);
  EXPECT_EQ(faults("write_only", "write_imagef(image, (int2)(0, -1), (float4)2);"), outside);
  EXPECT_EQ(faults("read_only", "*out = as_float4(read_imagei(image, (int2)0));"), channel);
  EXPECT_EQ(faults("write_only", "write_imageui(image, (int2)0, (uint4)2);"), channel);
  EXPECT_EQ(faults("read_only", "*out = read_imagef(image, CLK_FILTER_LINEAR, (int2)0);"), sampler);
  EXPECT_EQ(
      faults("read_only",
             "*out = read_imagef(image, CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST, (float2)0);"),
      sampler);
  EXPECT_EQ(
      faults("write_only", "write_imagef(image, (int2)0, (float4)(get_global_id(0) + 5));", 2),
      (Found{{Fault::Kind::race, Fault::Detail::none}}));
}

/// A kind of image, and how a kernel speaks of it.
struct ImageShape {
  ImageKind kind;
  std::string type;
  Triple size;
  /// Picks the coordinates from a vector of four.
  std::string coordinates;
  /// Its three sizes and a zero, from the built-ins that it has.
  std::string sizes;
};

const std::vector<ImageShape> image_shapes{
    {ImageKind::line, "image1d_t", {8, 1, 1}, "x", "get_image_width(image), 1, 1, 0"},
    {ImageKind::line_buffer, "image1d_buffer_t", {8, 1, 1}, "x", "get_image_width(image), 1, 1, 0"},
    {ImageKind::line_array,
     "image1d_array_t",
     {4, 3, 1},
     "xy",
     "get_image_width(image), (int)get_image_array_size(image), 1, 0"},
    {ImageKind::plane,
     "image2d_t",
     {4, 2, 1},
     "xy",
     "get_image_dim(image), 1, get_image_height(image) - 2"},
    {ImageKind::plane_array,
     "image2d_array_t",
     {4, 2, 3},
     "xyzw",
     "get_image_dim(image), (int)get_image_array_size(image), 0"},
    {ImageKind::volume,
     "image3d_t",
     {8, 4, 2},
     "xyzw",
     "get_image_dim(image).xyz, get_image_depth(image) - 2"},
};

std::string image_kernel(const ImageShape& shape, const std::string& name,
                         const std::string& parameters, const std::string& body) {
  return replace_all(
      replace_all(fmt::format("#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable\n"
                              "kernel void {}({}) {{ {} }}\n",
                              name, parameters, body),
                  "IMAGE", shape.type),
      "PICK", shape.coordinates);
}

Buffer random_image(Random& random, const ImageShape& shape, cl_channel_order order,
                    cl_channel_type type, std::size_t pixel_bytes) {
  Bytes bytes(volume(shape.size) * pixel_bytes);
  std::generate(bytes.begin(), bytes.end(), [&] { return static_cast<uchar>(random.bits()); });
  return buffer_holding(bytes, {shape.kind, order, type, shape.size});
}

/// Nothing in `job` may be accused.
std::pair<Observation, Observation> on_both_machines(Job job) {
  job.device = open_device("cpu").index;
  Observation simulated = simulate_images(job);
  for (const auto& [run, outcome] : simulated.outcomes) {
    EXPECT_THAT(outcome.faults, IsEmpty()) << "in run " << run;
  }
  return {std::move(simulated), all_run(run_on_device(job, WorkerLimits{}.device), job)};
}

TEST(Image, EveryKindIsCopiedAsOnTheDevice) {
  Random random(1);
  Job job;
  for (const ImageShape& shape : image_shapes) {
    const std::string name = "copy_" + shape.type;
    job.source += image_kernel(shape, name, "read_only IMAGE from, write_only IMAGE to", R"(
        int4 place = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0);
        write_imagei(to, place.PICK, read_imagei(from, place.PICK).yzwx / 200);)");
    const Plan plan{
        {random_image(random, shape, CL_RGBA, CL_SIGNED_INT16, 8),
         random_image(random, shape, CL_RGBA, CL_SIGNED_INT8, 4)},
        {{Step::Kind::launch, name, cover_3d(shape.size, {2, 1, 1}), {BufferId{0}, BufferId{1}}}}};
    job.runs.push_back({plan});
  }
  const auto [simulated, device] = on_both_machines(job);
  for (std::size_t run = 0; run < job.runs.size(); ++run) {
    const Bytes& written = simulated.outcomes.at(run).buffers[1];
    EXPECT_THAT(written, testing::Not(IsEmpty())) << image_shapes[run].type;
    EXPECT_EQ(written, device.outcomes.at(run).buffers[1]) << image_shapes[run].type;
  }
}

TEST(Image, EveryKindTellsItsSizeAndFormat) {
  Random random(3);
  for (const ImageShape& shape : image_shapes) {
    const Buffer image = random_image(random, shape, CL_RG, CL_UNORM_INT16, 4);
    EXPECT_THAT(colour_read(image, "(int4)(" + shape.sizes + ")", shape.type),
                ElementsAre(shape.size[0], shape.size[1], shape.size[2], 0))
        << shape.type;
    EXPECT_THAT(colour_read(image,
                            "(int4)(get_image_channel_order(image), CLK_RG, "
                            "get_image_channel_data_type(image), CLK_UNORM_INT16)",
                            shape.type),
                ElementsAre(CL_RG, CL_RG, CL_UNORM_INT16, CL_UNORM_INT16))
        << shape.type;
  }
}

/// Every sampler that may leave the image.
std::vector<Sampler> roaming_samplers() {
  std::vector<Sampler> samplers;
  for (const uint filter : {Sampler::nearest, Sampler::linear}) {
    for (const uint addressing :
         {Sampler::clamp_to_edge, Sampler::clamp, Sampler::clamp_to_edge | Sampler::normalised,
          Sampler::clamp | Sampler::normalised, Sampler::repeat | Sampler::normalised,
          Sampler::mirrored_repeat | Sampler::normalised}) {
      samplers.push_back({filter | addressing});
    }
  }
  return samplers;
}

/// Four coordinates for each point, in and around the image.
Buffer places_to_sample(Random& random, ImageKind kind, Sampler sampler, uint points) {
  const bool normalised = (sampler.bits & Sampler::normalised) != 0;
  const float reach = normalised ? 1.5F : 5;
  std::vector<float> places(4 * points);
  std::generate(places.begin(), places.end(),
                [&] { return random.real(-reach / 2, reach * 1.5F); });
  if (normalised && (kind == ImageKind::line_array || kind == ImageKind::plane_array)) {
    // PoCL scales an array's index too, so it is right only about the first and the last layer.
    for (std::size_t at = kind == ImageKind::line_array ? 1 : 2; at < places.size(); at += 4) {
      places[at] = places[at] < 1 ? 0 : 9;
    }
  }
  return buffer_holding(places);
}

TEST(Image, EveryKindIsSampledAsOnTheDevice) {
  constexpr uint points = 100;
  Random random(2);
  Job job;
  for (const ImageShape& shape : image_shapes) {
    if (shape.kind == ImageKind::line_buffer) {
      continue;
    }
    const std::string name = "sample_" + shape.type;
    job.source += image_kernel(
        shape, name, "read_only IMAGE from, sampler_t sampler, global float4* places",
        "size_t i = get_global_id(0); places[i] = read_imagef(from, sampler, places[i].PICK);");
    for (const Sampler sampler : roaming_samplers()) {
      const Plan plan{
          {random_image(random, shape, CL_RGBA, CL_UNORM_INT8, 4),
           places_to_sample(random, shape.kind, sampler, points)},
          {{Step::Kind::launch, name, cover(points, 50), {BufferId{0}, sampler, BufferId{1}}}}};
      job.runs.push_back({plan});
    }
  }
  const auto [simulated, device] = on_both_machines(job);
  for (std::size_t run = 0; run < job.runs.size(); ++run) {
    const Plan& plan = job.runs[run].plan;
    EXPECT_THAT(cells_after<float>(plan, simulated.outcomes.at(run), 1),
                Pointwise(FloatNear(1e-5F), cells_after<float>(plan, device.outcomes.at(run), 1)))
        << plan.steps[0].kernel << " with the sampler " << int{plan.steps[0].arguments[1].value[0]};
  }
}

TEST(Image, BothWorkersDescribeImagesAndSamplers) {
  Job job;
  job.source = "kernel void k(read_only image2d_t a, write_only image1d_array_t b, sampler_t c) {}";
  const auto [simulated, device] = on_both_machines(job);
  for (const Observation* seen : {&simulated, &device}) {
    const Build build = seen->build.value_or(Build{});
    std::vector<std::string> types;
    for (const Parameter& parameter : build.kernels.at(0).parameters) {
      types.push_back(fmt::format("{} {}", name_of(parameter.space), parameter.type));
    }
    EXPECT_THAT(types,
                ElementsAre("global image2d_t", "global image1d_array_t", "private sampler_t"));
  }
}

}  // namespace
}  // namespace gpulab::test
