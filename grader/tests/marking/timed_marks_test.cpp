#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "grader/tests/support/small_class.hpp"
#include "tests/support/kernels.hpp"

namespace gpulab::test {
namespace {

using testing::HasSubstr;

class TimedMarks : public testing::Test {
 protected:
  TimedMarks() {
    class_.tree.write("pair/right/grid_stride.cl", answer("i < n"));
    class_.tree.write("pair/unsafe/grid_stride.cl", answer("i <= n"));
  }

  static std::string answer(const char* guard) {
    return fmt::format(
        "kernel void grid_stride(global const uint* in, global uint* out, "
        "uint n) {{ for (size_t i = get_global_id(0); {}; i += get_global_size(0)) out[i] = in[i] "
        "* in[i]; }}",
        guard);
  }

  void add_reference() const {
    class_.tree.write("solutions/00-first-steps/grid_stride.cl", answer("n > i"));
  }

  os::ProcessResult run(std::vector<std::string> call, const std::string& device,
                        int share = 20) const {
    call.insert(
        call.end(),
        {"--course", class_.tree.write("course.toml",
                                       fmt::format("exercises = ['grid_stride']\n[speed]\ndevice = "
                                                   "'{}'\nexercises = ['00']\nshare = {}\n",
                                                   device, share))});
    return class_.tree.run(std::move(call));
  }

  os::ProcessResult grade(const std::string& device, int share = 20,
                          std::vector<std::string> more = {}) {
    more.insert(more.begin(), {"grade", class_.path("pair"), "--out", class_.path("marks")});
    return run(std::move(more), device, share);
  }

  [[nodiscard]] nlohmann::json marks_of(std::size_t student) const {
    return nlohmann::json::parse(
        class_.read("marks/results.json"))["students"][student]["exercises"][0];
  }

  SmallClass class_;
  std::string here_ = cpu_settings().device.name;
};

TEST_F(TimedMarks, NeedTheNamedDeviceAndTheReference) {
  EXPECT_THAT(grade(here_).errors,
              HasSubstr("grid_stride.cl, which is not in this copy of the kit"));
  add_reference();
  const os::ProcessResult elsewhere = grade("Abacus");
  EXPECT_EQ(elsewhere.code, 2);
  EXPECT_THAT(elsewhere.errors, HasSubstr("marks it on \"Abacus\", and this device is"));

  const os::ProcessResult check =
      run({"check", "--file", class_.path("pair/right/grid_stride.cl")}, "Abacus");
  EXPECT_EQ(check.code, 0);
  EXPECT_THAT(check.output, HasSubstr("grid_stride  8/8"));
  EXPECT_THAT(check.output, HasSubstr("time was not marked"));
}

TEST_F(TimedMarks, AreTakenOnceAndOnlyOfSafeAnswers) {
  add_reference();
  const os::ProcessResult shard = grade(here_, 20, {"--shard", "1/1"});
  ASSERT_THAT(shard.output, HasSubstr("Timed 1 answer.")) << shard.errors;
  ASSERT_EQ(grade(here_, 20, {"--merge", "1"}).code, 0);
  const nlohmann::json first = marks_of(0);
  EXPECT_EQ(first["parts"]["speed"]["max_score"], 2);
  EXPECT_TRUE(first.contains("seconds") && first.contains("reference_seconds"));
  EXPECT_EQ(marks_of(1)["parts"]["speed"], nlohmann::json({{"score", 0}, {"max_score", 2}}));
  EXPECT_FALSE(marks_of(1).contains("seconds"));

  EXPECT_THAT(grade(here_, 50).output, HasSubstr("Timed 0 answers."));
  EXPECT_EQ(marks_of(0)["seconds"], first["seconds"]);
  EXPECT_EQ(marks_of(0)["parts"]["speed"]["max_score"], 5);
}

}  // namespace
}  // namespace gpulab::test
