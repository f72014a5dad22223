#include <gmock/gmock.h>

#include <regex>

#include "base/text/text.hpp"
#include "grader/authoring/mutants.hpp"
#include "grader/authoring/variants.hpp"
#include "report/terminal.hpp"
#include "tests/support/kernels.hpp"

// Each rule for marks, in every exercise where it can apply. The answers are made from the
// solutions and the serial variants.

namespace gpulab::test {
namespace {

const Course& whole_course() {
  static const Course course = Course::built_in();
  return course;
}

/// Those that have recorded verdicts. With `plain`, only those whose launches the kit makes.
Selection kernel_exercises(bool plain) {
  const std::string recorded = os::read_file(whole_course().root() / "solutions/verdicts.txt");
  Selection selection = whole_course().select({});
  std::erase_if(selection, [&](const Exercise* exercise) {
    return !contains(recorded, "/" + exercise->name + ".cl") ||
           (plain && exercise->has_launch_code);
  });
  return selection;
}

std::string solution_of(const Exercise& exercise) {
  return os::read_file(whole_course().solution_path(exercise));
}

std::string serial_answer_of(const Exercise& exercise) {
  const std::vector<os::Path> wrong = variants_of(whole_course(), exercise, "wrong");
  const auto serial = std::ranges::find_if(wrong, is_serial_variant);
  return serial == wrong.end() ? "" : os::read_file(*serial);
}

Result mark_of(const Exercise& exercise, const std::string& text) {
  return Checker(deviceless_settings())
      .check(exercise, make_source(exercise.name + ".cl", text, whole_course().headers()));
}

TEST(EveryExercise, HasASerialAnswerForVerify) {
  for (const Exercise* exercise : kernel_exercises(false)) {
    EXPECT_TRUE(exercise->may_be_serial || !serial_answer_of(*exercise).empty()) << exercise->name;
  }
}

TEST(EveryExercise, AJobThatAllWorkItemsRepeatEarnsNoMoreThanASerialAnswer) {
  const std::string all_are_the_first =
      "#define get_local_id(d) ((size_t)0)\n"
      "#define get_global_id(d) (get_group_id(d) * get_local_size(d) + get_global_offset(d))\n";
  // Where the other work-items fetch data for the first, the answer is no longer right.
  std::size_t right = 0;
  for (const Exercise* exercise : kernel_exercises(true)) {
    const Result result = mark_of(*exercise, all_are_the_first + serial_answer_of(*exercise));
    EXPECT_LE(result.points().earned, 4) << format_result(result);
    EXPECT_EQ(result.serial, result.shares.output > 0) << format_result(result);
    right += result.shares.output == 1 ? 1U : 0U;
  }
  EXPECT_GT(right, 25U);
}

TEST(EveryExercise, AMissingBarrierOrAtomicKeepsHalfOfTheOutputPoints) {
  std::size_t races = 0;
  for (const Exercise* exercise : kernel_exercises(true)) {
    for (const Mutant& mutant : mutants_of(solution_of(*exercise))) {
      if (!mutant.change.starts_with("barrier(") && !contains(mutant.change, "plain_")) {
        continue;
      }
      const Result result = mark_of(*exercise, mutant.text);
      races += result.has_error({Code::race}) ? 1U : 0U;
      EXPECT_GE(result.shares.output, 0.5) << mutant.change << '\n' << format_result(result);
      EXPECT_FALSE(result.has_error({Code::wrong_output})) << format_result(result);
    }
  }
  EXPECT_GT(races, 20U);
}

TEST(EveryExercise, APointerOfTheOtherSignIsOnlyAWarning) {
  const std::regex pointer(R"((global (?:const )?)uint\* (\w+))");
  for (const Exercise* exercise : kernel_exercises(true)) {
    std::string text;
    for (const std::string& kernel : exercise->kernels) {
      text += std::regex_replace(kernel, pointer, "$1int* $2") + " { (void)get_global_id(0); }\n";
    }
    if (contains(join(exercise->kernels, ""), "global uint* ")) {
      const Result result = mark_of(*exercise, text);
      EXPECT_THAT(verdicts(result), testing::Contains(testing::StartsWith("warning signature")))
          << format_result(result);
      EXPECT_TRUE(result.has_error({Code::unwritten_output, Code::wrong_output}));
    }
  }
}

TEST(EveryExercise, AKernelThatIsLeftEmptyCostsOnlyItsOwnShare) {
  for (const Exercise* exercise : kernel_exercises(true)) {
    const std::vector<KernelInfo> kernels = kind_of(*exercise)->signatures();
    for (std::size_t empty = 0; kernels.size() > 1 && empty < kernels.size(); ++empty) {
      const std::string start = "kernel void " + kernels[empty].name + "(";
      const Result result =
          mark_of(*exercise, replace_all(exercise->kernels[empty], "\n", " ") + " {}\n" +
                                 replace_all(solution_of(*exercise), start, "kernel void unused("));
      EXPECT_DOUBLE_EQ(result.shares.output, 1 - 1 / static_cast<double>(kernels.size()))
          << format_result(result);
      EXPECT_THAT(verdicts(result), testing::ElementsAre(testing::EndsWith("output 1")))
          << format_result(result);
    }
  }
}

}  // namespace
}  // namespace gpulab::test
