#include <gmock/gmock.h>
#include <stb_image_write.h>

#include <cmath>

#include "base/image/formats.hpp"
#include "base/image/image_file.hpp"
#include "base/os/scratch.hpp"
#include "check/drawing.hpp"
#include "check/shading.hpp"
#include "check/test_card.hpp"
#include "course/course.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test::pictures {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string big_endian(std::size_t number, int bytes = 4) {
  std::string text;
  for (int shift = 8 * (bytes - 1); shift >= 0; shift -= 8) {
    text += static_cast<char>(number >> shift);
  }
  return text;
}

std::string chunk(const std::string& type, const std::string& content) {
  return big_endian(content.size()) + type + content + big_endian(png_checksum(type + content));
}

enum PngKind : char { grey = 0, rgb = 2, palette = 3, grey_alpha = 4, rgba = 6 };

/// A PNG with one row of data, stored without compression, whatever size its header claims.
std::string png(uint width, uint height, char bits, PngKind kind, const std::string& row,
                const std::string& more_chunks = {}) {
  const std::string data = '\0' + row;
  uint sum = 1;
  uint sum_of_sums = 0;
  for (const char byte : data) {
    sum = (sum + static_cast<uchar>(byte)) % 65521;
    sum_of_sums = (sum_of_sums + sum) % 65521;
  }
  const std::string length{static_cast<char>(data.size()), static_cast<char>(data.size() >> 8U),
                           static_cast<char>(~data.size()), static_cast<char>(~data.size() >> 8U)};
  return std::string(png_signature) +
         chunk("IHDR", big_endian(width) + big_endian(height) + bits + char{kind} + "\0\0\0"s) +
         more_chunks +
         chunk("IDAT", "\x78\x01\x01" + length + data + big_endian(sum_of_sums << 16U | sum)) +
         chunk("IEND", "");
}

/// 24 by 16, of flat squares with the levels 0 50 100 above 150 200 250.
std::string jpeg(const std::string& exif = {}) {
  std::vector<uchar> levels;
  levels.reserve(384);
  for (int pixel = 0; pixel < 24 * 16; ++pixel) {
    levels.push_back(static_cast<uchar>(50 * (pixel / 24 / 8 * 3 + pixel % 24 / 8)));
  }
  std::string file;
  stbi_write_jpg_to_func(
      [](void* target, void* bytes, int size) {
        static_cast<std::string*>(target)->append(static_cast<char*>(bytes), std::size_t(size));
      },
      &file, 24, 16, 1, levels.data(), 100);
  return exif.empty()
             ? file
             : file.insert(2, "\xFF\xE1" + big_endian(exif.size() + 8, 2) + "Exif\0\0"s + exif);
}

/// The squares of `jpeg`, numbered from 0, row by row.
std::string squares_in(const Image& image) {
  std::string rows;
  for (int y = 4; y < image.height; y += 8) {
    for (int x = 4; x < image.width; x += 8) {
      rows += std::to_string((image.clamped(x, y) + 25) / 50);
    }
    rows += '/';
  }
  return rows;
}

LoadedImage load(const std::string& file, std::size_t most_pixels = most_drawn_pixels) {
  const os::ScratchFolder folder;
  os::write_file(folder.path() / "photo", file);
  return read_image(folder.path() / "photo", most_pixels);
}

std::string complaint(const std::string& file) {
  try {
    load(file);
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "accepted";
}

TEST(ImageFile, EveryKindOfPngBecomesRgba) {
  const auto levels = [](const std::string& file) { return load(file).image.levels; };
  EXPECT_THAT(levels(png(1, 1, 8, grey, "\x07")), ElementsAre(7, 7, 7, 255));
  EXPECT_THAT(levels(png(2, 1, 1, grey, "\x40")), ElementsAre(0, 0, 0, 255, 255, 255, 255, 255));
  EXPECT_THAT(levels(png(1, 1, 8, grey_alpha, "\x07\x09")), ElementsAre(7, 7, 7, 9));
  EXPECT_THAT(levels(png(1, 1, 8, rgb, "\1\2\3")), ElementsAre(1, 2, 3, 255));
  EXPECT_THAT(levels(png(1, 1, 16, rgba, "\1\1\2\2\3\3\4\4")), ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(
      levels(png(2, 1, 4, palette, "\x10", chunk("PLTE", "\1\2\3\4\5\6") + chunk("tRNS", "\x09"))),
      ElementsAre(4, 5, 6, 255, 1, 2, 3, 9));
}

TEST(ImageFile, WhatIsWrittenReadsBack) {
  const Image image{1, 2, 4, {1, 2, 3, 4, 250, 251, 252, 253}};
  const LoadedImage loaded = load(encode_png(image));
  EXPECT_EQ(loaded.image.height, 2);
  EXPECT_EQ(loaded.image.levels, image.levels);
  EXPECT_FALSE(loaded.scaled_down);
}

TEST(ImageFile, JpegIsTurnedUpright) {
  const std::vector<std::string> upright{"012/345/",  "210/543/",  "543/210/",  "345/012/",
                                         "03/14/25/", "30/41/52/", "52/41/30/", "25/14/03/"};
  for (std::size_t orientation = 1; orientation <= upright.size(); ++orientation) {
    const std::string exif =
        "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01"s + big_endian(orientation, 2) + "\0\0"s;
    EXPECT_EQ(squares_in(load(jpeg(exif)).image), upright[orientation - 1]) << orientation;
  }
  const std::string little_endian = "II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0"s;
  EXPECT_EQ(squares_in(load(jpeg(little_endian)).image), upright[5]);
  EXPECT_EQ(squares_in(load(jpeg("MM\0*\xFF\xFF\xFF\xF0"s)).image), upright[0]);
  EXPECT_EQ(squares_in(load(jpeg()).image), upright[0]);
}

TEST(ImageFile, LargePhotoIsScaledDownInProportion) {
  const LoadedImage loaded = load(jpeg(), 96);
  EXPECT_TRUE(loaded.scaled_down);
  EXPECT_EQ(loaded.image.width, 12);
  EXPECT_EQ(loaded.image.height, 8);
  EXPECT_NEAR(loaded.image.clamped(11, 7), 250, 2);
}

TEST(ImageFile, FileCutAnywhereIsRefused) {
  for (const std::string& file : {png(1, 1, 8, rgb, "\1\2\3"), jpeg()}) {
    for (std::size_t size = png_signature.size(); size < file.size(); ++size) {
      ASSERT_THAT(complaint(file.substr(0, size)), HasSubstr("it is cut short")) << size;
    }
  }
}

TEST(ImageFile, DamageIsNamed) {
  std::string flipped = png(3, 1, 8, grey, "abc");
  flipped[flipped.find("abc")] = 'x';
  EXPECT_THAT(complaint(flipped), HasSubstr("photo is a damaged PNG: a checksum is wrong"));
  EXPECT_THAT(complaint(png(3, 2, 8, grey, "abc")), HasSubstr("damaged PNG"));
  EXPECT_THAT(complaint(png(0, 1, 8, grey, "")), HasSubstr("no pixels"));
  EXPECT_THAT(complaint(png(1, 1, 8, grey, std::string(5000, 'a'))), HasSubstr("do not unpack"));
  EXPECT_THAT(complaint("GIF89a"), HasSubstr("neither a PNG nor a JPEG"));
  EXPECT_THAT(complaint(""), HasSubstr("neither a PNG nor a JPEG"));
}

TEST(ImageFile, OversizedImageIsRefusedByItsHeader) {
  EXPECT_THAT(complaint(png(9000, 8000, 8, grey, "")), HasSubstr("too large: 9000 by 8000"));
  EXPECT_THAT(complaint(png(40'000, 1, 8, grey, "")), HasSubstr("too large: 40000 by 1"));
  std::string file = jpeg();
  file.replace(file.find("\xFF\xC0") + 5, 4, big_endian(20'000, 2) + big_endian(30'000, 2));
  EXPECT_THAT(complaint(file), HasSubstr("too large: 30000 by 20000"));
}

TEST(TrialPicture, GreyIsLumaOnWhite) {
  Trial trial({}, Random(1));
  trial.use_picture({3, 1, 4, {255, 0, 0, 255, 9, 9, 9, 255, 0, 0, 0, 0}});
  EXPECT_FALSE(trial.has_read_picture());
  EXPECT_THAT(trial.image(1).levels, ElementsAre(76, 9, 255));
  EXPECT_TRUE(trial.has_read_picture());
  EXPECT_EQ(trial.shape().n, 3U);
}

template <class T>
Image shaded(const std::vector<T>& expected, const std::vector<T>& actual, Layout layout) {
  Trial trial({}, Random(1));
  trial.expect(trial.output<T>(expected.size(), layout), expected);
  trial.suggest(trial.output<T>(1), std::vector<T>(1));
  Outcome outcome;
  outcome.buffers = {to_bytes(actual.data(), actual.size() * sizeof(T)), {}};
  return picture_of(trial, outcome);
}

TEST(Shading, LevelsStayAsTheKernelLeftThem) {
  EXPECT_THAT(shaded<uchar>({0, 0}, {5, 6}, {.width = 1}).levels, ElementsAre(5, 6));
  EXPECT_EQ(shaded<uchar>({0, 0, 0, 0}, {1, 2, 3, 4}, {.width = 1, .lanes = 4}).channels, 4);
  EXPECT_THROW(shaded<uchar>({0}, {0}, {}), std::runtime_error);
}

TEST(Shading, CountsBrightenAndTheirLimitIsBlack) {
  const Image picture = shaded<uint>({1, 10, 99, 100}, {1, 10, 99, 100}, {.width = 4});
  EXPECT_LT(picture.clamped(0, 0, 1), picture.clamped(1, 0, 1));
  EXPECT_LT(picture.clamped(1, 0, 1), picture.clamped(2, 0, 1));
  EXPECT_EQ(picture.clamped(3, 0, 0) + picture.clamped(3, 0, 1) + picture.clamped(3, 0, 2), 0);
}

TEST(Shading, WildValuesStandOut) {
  EXPECT_THAT(shaded<float>({0, 1}, {NAN, 1e30F}, {.width = 2}).levels,
              ElementsAre(0, 255, 0, 255, 0, 255, 0, 255));
}

/// Runs box_blur, whose picture has the radius 5, on a grey image of two pixels.
class RunCommand : public testing::Test {
 protected:
  void SetUp() override {
    if (Course::built_in().find("box_blur") == nullptr) {
      GTEST_SKIP() << "this course has no box_blur";
    }
  }

  [[nodiscard]] os::ProcessResult run(const std::string& body) const {
    tree.write("labs/06-stencil/box_blur.cl",
               "kernel void box_blur(global const uchar* in, global uchar* out, uint w, uint h, "
               "int r) { uint x = get_global_id(0), y = get_global_id(1), i = y * w + x;\n" +
                   body + "}");
    return tree.run({"run", "box_blur", "--input", input, "--output", output},
                    {{"POCL_CACHE_DIR", cache}});
  }

  /// PoCL leaves a folder with the name of each kernel that it launches.
  [[nodiscard]] bool reached_pocl() const {
    std::filesystem::create_directories(cache);
    const std::filesystem::recursive_directory_iterator entries(cache);
    return std::any_of(begin(entries), end(entries),
                       [](const auto& entry) { return entry.path().filename() == "box_blur"; });
  }

  ScratchTree tree;
  std::string photo = png(2, 1, 8, grey, "\x0B\x6E");
  os::Path input = tree.write("photo.png", photo);
  os::Path output = tree.root() / "pictures" / "out.png";
  os::Path cache = tree.root() / "cache";
};

TEST_F(RunCommand, DrawsARightKernel) {
  const os::ProcessResult result = run(R"(
      if (x >= w || y >= h) return;
      int sum = 0, side = 2 * r + 1;
      for (int k = 0; k < side * side; ++k)
        sum += in[clamp((int)y + k / side - r, 0, (int)h - 1) * w +
                  clamp((int)x + k % side - r, 0, (int)w - 1)];
      out[i] = sum / (side * side);)");
  ASSERT_EQ(result.code, 0) << result.output << result.errors;
  // (6 * 11 + 5 * 110) / 11 and (5 * 11 + 6 * 110) / 11.
  EXPECT_THAT(read_image(output, 2).image.levels, ElementsAre(56, 56, 56, 255, 65, 65, 65, 255));
}

TEST_F(RunCommand, DrawsAWrongKernelAndSaysThatItIsWrong) {
  const os::ProcessResult result = run("if (x < w && y < h) out[i] = 255 - in[i];");
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.output, HasSubstr("box_blur.cl:2: error"));
  EXPECT_EQ(read_image(output, 2).image.clamped(0, 0), 244);
  EXPECT_EQ(reached_pocl(), cpu_settings().device.platform == "Portable Computing Language");
}

TEST_F(RunCommand, UnsafeKernelNeverReachesTheDevice) {
  for (const char* body : {"out[i] = in[i];", "out[0] = x;", "while (in[0] < 256 + r) out[0] = 1;",
                           "if (x >= w) return; barrier(CLK_LOCAL_MEM_FENCE);", "no kernel"}) {
    const os::ProcessResult result = run(body);
    EXPECT_EQ(result.code, 1) << body;
    EXPECT_THAT(result.output, AllOf(HasSubstr("box_blur.cl:2: error"), HasSubstr("No picture")));
    EXPECT_FALSE(std::filesystem::exists(output)) << body;
    EXPECT_FALSE(reached_pocl()) << body;
  }
}

TEST_F(RunCommand, UntouchedStubGetsNoPicture) {
  const os::ProcessResult result = tree.run({"run", "box_blur", "--output", output});
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.output, HasSubstr("No picture: fill in"));
}

TEST_F(RunCommand, OutputNeverOverwritesTheInput) {
  std::filesystem::create_symlink(input, tree.root() / "link.png");
  for (const char* name : {"photo.png", "link.png", "new/../photo.png", "new/../link.png"}) {
    output = tree.root() / name;
    const os::ProcessResult result = run("if (x < w && y < h) out[i] = 0;");
    EXPECT_EQ(result.code, 2) << name;
    EXPECT_THAT(result.errors, HasSubstr("would overwrite")) << name;
  }
  EXPECT_EQ(os::read_file(input), photo);
}

TEST_F(RunCommand, BadCallsAreExplained) {
  EXPECT_THAT(tree.run({"run", "vector_add", "--output", output}).errors,
              AllOf(HasSubstr("vector_add makes no picture"), HasSubstr("box_blur"),
                    Not(HasSubstr("heat3d"))));
  EXPECT_THAT(tree.run({"run", "box_blur", "--output", tree.root() / "out.jpg"}).errors,
              HasSubstr("ends in .png"));
  input = tree.root() / "absent.png";
  EXPECT_THAT(run("").errors, AllOf(HasSubstr("cannot read"), HasSubstr("absent.png")));
}

TEST(Drawing, ExerciseWithNoImageIsToldApart) {
  Exercise exercise = increment_exercise();
  exercise.picture = Case{};
  EXPECT_FALSE(reads_an_image(exercise));
}

TEST(Drawing, TestCardFillsItsSizeAndNeedsNoScaling) {
  const Image card = test_card();
  EXPECT_EQ(card.levels.size(), std::size_t(card.width * card.height * 4));
  EXPECT_LE(card.levels.size() / 4, most_drawn_pixels);
}

}  // namespace
}  // namespace gpulab::test::pictures
