#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/text/text.hpp"
#include "grader/authoring/proofs.hpp"
#include "judge/points.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/scratch_tree.hpp"

// Exercises whose stub is a faulty program: the fault can be studied, and only its repair counts.

namespace gpulab::test::faulty_stubs {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class FaultyStubs : public testing::Test {
 protected:
  nlohmann::json checked(std::vector<std::string> arguments, Environment environment = {}) const {
    arguments.insert(arguments.begin(), {"check", "--json"});
    return nlohmann::json::parse(tree.run(std::move(arguments), std::move(environment)).output)
        .at("exercises");
  }

  Course course = Course::built_in();
  ScratchTree tree;
};

TEST_F(FaultyStubs, EachKernelPassesAPlainCheckOfOutputsOnACpu) {
  // With one thread PoCL runs the groups in order, so no race between them is lost by chance.
  const Environment one_thread{{"POCL_MAX_PTHREAD_COUNT", "1"}, {"POCL_CPU_MAX_CU_COUNT", "1"}};
  // PoCL 3 calls its CPU "pthread". PoCL 7 shows a divergent barrier in a ragged last group.
  const bool hides_barriers = cpu_settings().device.name.starts_with("pthread");
  std::vector<std::string> arguments{"--outputs-only"};
  for (const Exercise& exercise : course.exercises()) {
    if (exercise.is_repair() && exercise.form.has_kernels &&
        (hides_barriers || exercise.name != "hunt_barrier")) {
      arguments.push_back(exercise.name);
    }
  }
  ASSERT_GT(arguments.size(), 1U);
  for (const nlohmann::json& result : checked(arguments, one_thread)) {
    EXPECT_THAT(result.at("groups"), AllOf(Not(testing::IsEmpty()), testing::Each(true))) << result;
    EXPECT_EQ(result.at("max_score"), 0) << result;
  }
}

TEST_F(FaultyStubs, ShowTheirFindingsWhenNamedAndStayNotStarted) {
  for (const nlohmann::json& result : checked({"bug-hunt", "--device", "none"})) {
    EXPECT_EQ(result.at("status"), "not_started") << result;
    EXPECT_EQ(result.at("score"), 0) << result;
    EXPECT_FALSE(result.at("findings").empty()) << result;
  }
  EXPECT_EQ(tree.run({"check", "hunt_race", "--device", "none", "--skip-code", "77"}).code, 77);
  for (const nlohmann::json& result : checked({"--device", "none"})) {
    EXPECT_EQ(result.at("status"), "not_started") << result;
    EXPECT_TRUE(result.at("findings").empty()) << result;
  }
}

TEST_F(FaultyStubs, CanBeTracedExplainedAndReset) {
  EXPECT_THAT(tree.run({"trace", "hunt_bounds"}).output, HasSubstr("[out of bounds]"));
  EXPECT_EQ(tree.run({"explain", "hunt_race", "--device", "none"}).code, 0);
  EXPECT_THAT(os::read_file(tree.root() / ".gpulab/hunt_race.html"),
              AllOf(HasSubstr("data race on tile"), Not(HasSubstr("nothing to draw"))));

  const os::Path answer = tree.write("labs/20-bug-hunt/hunt_race.cl", "spoilt");
  EXPECT_EQ(tree.run({"reset", "hunt_race"}).code, 0);
  EXPECT_EQ(os::read_file(answer), course.select_one("hunt_race").faulty_stub);
}

TEST_F(FaultyStubs, AChangeThatIsNoRepairEarnsNothingUnderAnyWeights) {
  Checker checker(deviceless_settings());
  for (const char* name : {"hunt_bounds", "hunt_groups", "hunt_slow"}) {
    const Exercise& exercise = course.select_one(name);
    const auto mark = [&](const std::string& more) {
      return checker.check(exercise, make_source("a.cl", exercise.faulty_stub + more, {}));
    };
    EXPECT_EQ(mark("// Repaired!\n").status, Status::not_started) << name;
    const Result changed = mark("#define REPAIRED\n");
    EXPECT_EQ(changed.status, Status::failed) << name;
    for (const Weights weights : {Weights{}, Weights{100, 0, 0}, Weights{0, 100, 0}}) {
      Scheme scheme;
      scheme.weights = weights;
      const Points points = award(exercise, changed, scheme).points();
      EXPECT_EQ(points.earned, 0) << name;
      EXPECT_DOUBLE_EQ(points.possible, 10) << name;
    }
  }
}

TEST_F(FaultyStubs, VerifyWantsRightOutputsAndAFaultOfTheNamedKind) {
  const auto define = [] {
    Exercise exercise = increment_exercise();
    exercise.planted = Planted::unsafe;
    return exercise;
  };
  const auto complaint = [&](const std::string& body, bool has_copy = true) {
    tree.write("labs/00-test/increment.cl", increment_answer(body));
    if (has_copy) {
      tree.write("labs/00-test/definition/increment.stub", increment_answer(body));
    }
    const Course own(tree.root(), {{"00-test", "increment", define}});
    Checker checker(deviceless_settings());
    const std::vector<Proof> proofs =
        proofs_for(own, own.exercises().front(), checker.settings(), 0);
    return std::ranges::find(proofs, Proof::Kind::stub, &Proof::kind)->attempt(checker);
  };
  const std::string stray_read = "uint value = in[i]; if (i < n) out[i] = value + 1;";
  EXPECT_THAT(complaint(stray_read, false), HasSubstr("is known by its copy"));
  EXPECT_EQ(complaint(stray_read), "");
  EXPECT_THAT(complaint("if (i < n) out[i] = in[i] + 1;"), HasSubstr("the stub earns points"));
  EXPECT_THAT(complaint("if (i < n) out[i] = in[i];"), HasSubstr("outputs are wrong"));
  EXPECT_THAT(complaint("for (uint j = 0; i == 0 && j < n; ++j) out[j] = in[j] + 1;"),
              HasSubstr("not of the kind"));
}

}  // namespace
}  // namespace gpulab::test::faulty_stubs
