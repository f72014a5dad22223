#include <gmock/gmock.h>

#include <fstream>
#include <future>

#include "base/text/text.hpp"
#include "course/course.hpp"
#include "tests/support/scratch_tree.hpp"

// What leads a student from one step to the next: watch, hint, reset and the table of costs.

namespace gpulab::test::guidance {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* first_answer = "labs/00-first-steps/vector_add.cl";
constexpr const char* squares_answer = "labs/00-first-steps/grid_stride.cl";

std::string squaring(const std::string& loop, const std::string& value = "in[i] * in[i]") {
  return "kernel void grid_stride(global const uint* in, global uint* out, uint n) {\n"
         "uint id = get_global_id(0), all = get_global_size(0), share = (n + all - 1) / all;\n" +
         loop + " { uint x = in[i]; out[i] = " + value + "; } }";
}

constexpr const char* dealt_out = "for (uint i = id; i < n; i += all)";

/// `gpulab watch` at a terminal, whose keys come from a named pipe.
class Watching : public testing::Test {
 protected:
  ~Watching() override { stopped = true; }

  void start() {
    os::run_process({.command = {"mkfifo", pipe}});
    os::ProcessRequest request = tree.request({}, {{"LOG", log}, {"KEYS", pipe}, {"TERM", "dumb"}});
    request.environment["PROGRAM"] = request.command.front();
    request.command = {
        "sh", "-c",
        R"(exec script -qec 'exec "$PROGRAM" watch 00 --device none' /dev/null >"$LOG" <>"$KEYS")"};
    request.cancelled = &stopped;
    watch = std::async(std::launch::async, os::run_process, request);
  }

  void press(char key) const { std::ofstream(pipe) << key; }

  /// Waits for the text, after what was found before.
  bool shows(const std::string& text) {
    std::size_t found = std::string::npos;
    while ((found = os::read_file(log).find(text, read)) == std::string::npos &&
           watch.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
    }
    read = found == std::string::npos ? read : found + text.size();
    return found != std::string::npos;
  }

  ScratchTree tree;
  os::Path log = tree.write("watch.log", "");
  os::Path pipe = tree.root() / "keys";
  std::size_t read = 0;
  std::atomic<bool> stopped = false;
  std::future<os::ProcessResult> watch;
};

TEST_F(Watching, ChecksEachSaveAnswersKeysAndMovesOnAfterAPass) {
  start();
  ASSERT_TRUE(shows("not started") && shows("] 0 of 3 passed"));
  tree.write(first_answer, "kernel void vector_add(");
  ASSERT_TRUE(shows("vector_add.cl:1: error"));
  tree.write(first_answer, replace_all(right_vector_add, "+ q[i]", "- q[i]"));
  ASSERT_TRUE(shows("wrong") && shows("q: quit"));
  for (const auto& [key, text] : {std::pair{'h', "Hint 1 of"},
                                  {'E', "vector_add.html"},
                                  {'t', "written by work-item"},
                                  {'l', "grid_stride"}}) {
    press(key);
    ASSERT_TRUE(shows(text) && shows("q: quit")) << key;
  }
  tree.write(first_answer, right_vector_add);
  ASSERT_TRUE(shows("vector_add has passed") && shows("] 1 of 3 passed") &&
              shows("Now: warm_up_fill"));
  press('q');
  const os::ProcessResult end = watch.get();
  EXPECT_EQ(end.ending, os::Ending::exited);
  EXPECT_EQ(end.code, 0);
}

TEST_F(Watching, ASaveCancelsTheCheckThatIsRunning) {
  tree.write(first_answer,
             replace_all(right_vector_add, "if (i < n)",
                         "for (ulong turn = 0; turn != ULONG_MAX; ++turn) if (i < n)"));
  start();
  ASSERT_TRUE(shows("Checking vector_add"));
  tree.write(first_answer, right_vector_add);
  ASSERT_TRUE(shows("vector_add has passed"));
  EXPECT_THAT(os::read_file(log), Not(HasSubstr("error")));
}

class Guiding : public testing::Test {
 protected:
  std::string printed_for(const std::string& answer, const std::string& command) {
    tree.write(squares_answer, answer);
    return tree.run({command, "grid_stride"}, {{"GPULAB_DEVICE", "none"}}).output;
  }

  ScratchTree tree;
};

TEST_F(Guiding, HintsComeOneAtATime) {
  EXPECT_THAT(tree.run({"hint", "vector_add"}).output,
              AllOf(HasSubstr("Hint 1 of"), Not(HasSubstr("Hint 2"))));
  EXPECT_THAT(tree.run({"hint", "vector_add"}).output,
              AllOf(HasSubstr("Hint 2 of"), Not(HasSubstr("Hint 3"))));
}

TEST_F(Guiding, TheSkeletonInAHintKeepsItsLines) {
  tree.write(".gpulab/vector_add.hints", "2\n");
  EXPECT_THAT(tree.run({"hint", "vector_add"}).output,
              HasSubstr("gaps:\n    const size_t i = ___;\n    if (___) {\n      c[i] = ___;\n"));
}

TEST_F(Guiding, ShowPrintsNoMarkdownForAnyExercise) {
  const std::string shown = tree.run({"show"}).output;
  const Course course = Course::built_in();
  for (const Exercise& exercise : course.exercises()) {
    EXPECT_THAT(shown, HasSubstr(exercise.name + ": " + exercise.title + "\n"));
  }
  for (const char* markdown : {"**", "`", "](", "![", "|-", "\n#"}) {
    EXPECT_THAT(shown, Not(HasSubstr(markdown)));
  }
  EXPECT_THAT(shown, AllOf(HasSubstr("10 points: output 6"), HasSubstr("Warm-up: no points.")));
}

TEST_F(Guiding, AHintFitsTheStateOfTheAnswer) {
  const auto on_getting_it_right = HasSubstr("each needs a loop");
  EXPECT_THAT(printed_for(squaring(dealt_out, "x"), "hint"), on_getting_it_right);
  EXPECT_THAT(printed_for(squaring("for (uint i = 0; i < n && id == 0; ++i)"), "hint"),
              AllOf(HasSubstr("not parallel"), Not(on_getting_it_right)));
  EXPECT_THAT(
      printed_for(squaring("for (uint i = id * share; i < min(n, id * share + share); ++i)"),
                  "hint"),
      AllOf(HasSubstr("too many sectors"), HasSubstr("Hint 1 of"), Not(HasSubstr("Hint 2")),
            Not(on_getting_it_right)));
  EXPECT_THAT(printed_for(squaring(dealt_out, "x * x"), "hint"),
              AllOf(HasSubstr("full marks"), Not(HasSubstr("Hint 1"))));
}

TEST_F(Guiding, ProgressFromBeforeTheHintsKnewTheStateStillCounts) {
  const std::string answer = squaring(dealt_out, "x * x") + "\n";
  tree.write(squares_answer, answer);
  tree.write(".gpulab/grid_stride.checked",
             std::to_string(fingerprint(answer)) + " passed 10 10\n");
  tree.write(".gpulab/vector_add.hints", "1\n");
  EXPECT_THAT(tree.run({"list", "00"}).output, HasSubstr("1 of 3 passed"));
  EXPECT_THAT(tree.run({"hint", "grid_stride"}).output, HasSubstr("full marks"));
  EXPECT_THAT(tree.run({"hint", "vector_add"}).output, HasSubstr("Hint 2 of"));
}

TEST_F(Guiding, FullMarksShowTheCostsBesideTheSolutionsAndTheEarlierBest) {
  using testing::ContainsRegex;
  const std::string two_reads = squaring(dealt_out, "x * in[i]");
  EXPECT_THAT(printed_for(two_reads, "check"), ContainsRegex("sectors +768 +- +512\n"));
  EXPECT_THAT(printed_for(two_reads, "check"), ContainsRegex("sectors +768 +- +512\n"));
  EXPECT_THAT(printed_for(squaring(dealt_out, "x * x"), "check"),
              ContainsRegex("sectors +512 +768 +512\n"));
  EXPECT_THAT(printed_for(squaring(dealt_out, "x"), "check"), Not(HasSubstr("the solution")));
  EXPECT_THAT(printed_for(two_reads, "check"), ContainsRegex("sectors +768 +512 +512\n"));
}

TEST_F(Guiding, ResetRestoresTheStubAndKeepsEveryOldAnswer) {
  const os::Path answer = tree.root() / first_answer;
  const std::string stub = os::read_file(answer);
  tree.write(first_answer, "first");
  const os::ProcessResult refused = tree.run({"reset", "vector_add"});
  EXPECT_EQ(refused.code, 2);
  EXPECT_THAT(refused.errors, HasSubstr("vector_add.stub should hold a copy of the stub"));
  EXPECT_EQ(os::read_file(answer), "first");

  tree.write("labs/00-first-steps/definition/vector_add.stub", stub);
  EXPECT_THAT(tree.run({"reset", "vector_add"}).output, HasSubstr("vector_add.cl.old."));
  tree.write(first_answer, "second");
  EXPECT_EQ(tree.run({"reset", "vector_add"}).code, 0);
  EXPECT_THAT(tree.run({"reset", "vector_add"}).output, HasSubstr("still the stub"));
  EXPECT_EQ(os::read_file(answer.string() + ".old"), "first");
  EXPECT_EQ(os::read_file(answer.string() + ".old-2"), "second");
  std::filesystem::remove(answer);
  EXPECT_EQ(tree.run({"reset", "vector_add"}).code, 0);
  EXPECT_EQ(os::read_file(answer), stub);
}

}  // namespace
}  // namespace gpulab::test::guidance
