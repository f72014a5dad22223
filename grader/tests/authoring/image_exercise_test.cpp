#include <gmock/gmock.h>

#include "base/text/text.hpp"
#include "check/kinds.hpp"
#include "course/definitions.hpp"
#include "report/terminal.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/scratch_tree.hpp"

// Images and samplers as arguments of an exercise's kernels.

namespace gpulab::test::image_exercise {
namespace {

using testing::HasSubstr;

constexpr const char* signature =
    "kernel void copy(read_only image2d_t in, sampler_t how, write_only image2d_t out)";

void prepare_copy(Trial& trial) {
  const Image image = trial.image(1);
  const BufferId out = trial.output_image(3, 2, 1);
  trial.launch(cover_2d(3, 2), {trial.input_image(image), Sampler{}, out});
  trial.expect(out, image.levels);
}

Exercise grey_copy(const char* kernel = signature, void (*prepare)(Trial&) = prepare_copy) {
  return {.kernels = {kernel},
          .cases =
              [](Random& /*random*/) {
                return std::vector<CaseGroup>{{"small", {{.n = 3, .height = 2}}}};
              },
          .prepare = prepare,
          .name = "copy"};
}

Result checked(const std::string& text) {
  return Checker(cpu_settings()).check(grey_copy(), make_source("copy.cl", text, {}));
}

std::string copying(const std::string& source_pixel) {
  return std::string(signature) +
         "{ int2 p = (int2)(get_global_id(0), get_global_id(1));"
         "  if (p.x < 3 && p.y < 2) write_imagef(out, p, read_imagef(in, how, " +
         source_pixel + ")); }";
}

TEST(ImageExercise, AGreyImageGoesThroughTheSimulatorAndADevice) {
  const Result result = checked(copying("p"));
  EXPECT_EQ(result.status, Status::passed) << format_result(result);
  EXPECT_EQ(result.second_opinion, Opinion::agreed) << format_result(result);
}

TEST(ImageExercise, AFindingTellsTheSizesAndTheSampler) {
  EXPECT_THAT(format_result(checked(copying("(int2)(0)"))),
              HasSubstr("in = 3 by 2, how = (nearest, none), out = 3 by 2"));
  EXPECT_THAT(
      format_result(checked("kernel void copy(global uchar* a, sampler_t b, image2d_t c) {}")),
      HasSubstr("is global uchar*, and the host passes image2d_t"));
}

TEST(ImageExercise, OnlyAReadIsToldThatASamplerWouldHelp) {
  EXPECT_THAT(format_result(checked(copying("p + 1"))), HasSubstr("CLK_ADDRESS_CLAMP_TO_EDGE"));
  EXPECT_THAT(format_result(checked(replace_all(copying("(int2)(0)"), "p.x < 3", "true"))),
              testing::AllOf(HasSubstr("outside the image"), testing::Not(HasSubstr("CLK_"))));
}

TEST(ImageExercise, ATraceFollowsALevelBackToThePixelsThatWereBlended) {
  const os::Path solution = os::Path(built_in_root) / "solutions/21-applications/sampled_resize.cl";
  EXPECT_THAT(ScratchTree()
                  .run({"trace", "sampled_resize", "--file", solution, "--input",
                        "in=40,0,0,255,240,0,0,255", "--cell", "out[4]"})
                  .output,
              testing::AllOf(HasSubstr("out[4] = 90"), HasSubstr("from in[0] and in[4]")));
}

TEST(ImageExercise, AnArgumentThatDoesNotFitIsTheDefinitionsFault) {
  const auto refusal = [](const Exercise& exercise) -> std::string {
    try {
      return kind_of(exercise)->prepare(Case{.n = 3, .height = 2}).name();
    } catch (const std::runtime_error& error) {
      return error.what();
    }
  };
  EXPECT_THAT(
      refusal(grey_copy("kernel void copy(global uchar* in, sampler_t how, image2d_t out)")),
      HasSubstr("the argument for in"));
  EXPECT_THAT(refusal(grey_copy("kernel void copy(image2d_t in, uint how, image2d_t out)")),
              HasSubstr("the argument for how"));
  EXPECT_THAT(refusal(grey_copy(signature, [](Trial& trial) { trial.output_image(3, 2, 3); })),
              HasSubstr("1 or 4 channels, not 3"));
  EXPECT_THAT(refusal(grey_copy(signature,
                                [](Trial& trial) {
                                  trial.input_image({3, 2, 4, {1}});
                                })),
              HasSubstr("levels do not fit"));
}

}  // namespace
}  // namespace gpulab::test::image_exercise
