#include "course/scheme.hpp"

#include <gmock/gmock.h>

#include "base/os/scratch.hpp"
#include "tests/support/kernels.hpp"

namespace gpulab::test {
namespace {

class CourseFile : public testing::Test {
 protected:
  Scheme read(const std::string& text) {
    os::write_file(folder_.path() / "course.toml", text);
    return read_course_file(course_, folder_.path() / "course.toml");
  }

  std::string complaint_about(const std::string& text) {
    try {
      read(text);
    } catch (const std::runtime_error& error) {
      return error.what();
    }
    return "accepted";
  }

  os::ScratchFolder folder_;
  Course course_{folder_.path(),
                 {{"00-first", "one", increment_exercise},
                  {"00-first", "two", increment_exercise},
                  {"01-second", "three", increment_exercise}}};
};

TEST_F(CourseFile, EverythingIsOptional) {
  const Scheme scheme = read("");
  EXPECT_EQ(scheme.select(course_, {}).size(), 3U);
  EXPECT_EQ(CheckSettings{.seed = 7}.under(scheme).seed, 7U);
  EXPECT_EQ(scheme.weights, Weights{});
}

TEST_F(CourseFile, EachKeyTakesEffect) {
  const Scheme scheme = read(R"(
seed = 9007199254740993
exercises = ["00"]
require_parallel = false
[points]
one = 2.5
first = 4
[weights]
efficiency = 0
[limits]
device_seconds = 50
simulator_seconds = 200
wall_seconds = 900
memory_mib = 1024
)");
  EXPECT_EQ(scheme.select(course_, {}).size(), 2U);
  EXPECT_EQ(scheme.select(course_, {"three"}).at(0)->name, "three");
  EXPECT_EQ(scheme.points, (std::map<std::string, double>{{"one", 2.5}, {"two", 4}}));
  const CheckSettings settings = CheckSettings{}.under(scheme);
  EXPECT_FALSE(settings.require_parallel);
  EXPECT_EQ(settings.seed, 9007199254740993U);
  EXPECT_EQ(settings.limits.device.cpu_seconds, 50);
  EXPECT_EQ(settings.limits.simulator.cpu_seconds, 200);
  EXPECT_EQ(settings.limits.device.wall_seconds, 900);
  EXPECT_EQ(settings.limits.simulator.resident_bytes, 1U << 30U);

  const Exercise& two = *course_.find("two");
  const Result result = award(two, {.shares = {0.5}}, scheme);
  EXPECT_DOUBLE_EQ(result.output.earned, 1.5);
  EXPECT_DOUBLE_EQ(result.safety.possible, 1);
  EXPECT_EQ(result.points().possible, 4);
  EXPECT_EQ(award(two, {.outputs_only = true}, scheme).points().possible, 3);
}

TEST_F(CourseFile, AMistakeIsToldWithItsLine) {
  for (const auto& [text, complaint] : std::vector<std::pair<std::string, std::string>>{
           {"require_parallel = \"no\"", ":1: require_parallel takes true or false"},
           {"\nsead = 1", ":2: a course file has no key \"sead\"\nDid you mean seed?"},
           {"[limits]\n\nseed = 1", ":3: [limits] has no key \"seed\""},
           {"[weights]\nspeed = 1", ":2: [weights] has no key \"speed\""},
           {"[points]\nthre = 1", ":2: there is no exercise or lab \"thre\""},
           {"[points]\n00 = 1\nfirst = 2", ":3: the points of one are given twice"},
           {"[points]\none = true", ":2: one takes a number from 0 to 1000"},
           {"[points]\none = nan", ":2: one takes a number"},
           {"[weights]\noutput = 0", ":2: output takes a number from 0.01"},
           {"[limits]\nmemory_mib = 2", ":2: memory_mib takes a number from 512"},
           {"exercises = [\"one\",\n\"ten\"]", ":2: there is no exercise or lab \"ten\""},
           {"exercises = [0]", ":1: exercises takes a list"},
           {"exercises = []", ":1: exercises takes a list"},
           {"points = 10", ":1: points is a section"},
           {"[speed]\nexercises = ['one']", ":1: [speed] needs a device"},
           {"[speed]\ndevice = 'x'", ":1: [speed] needs the exercises"},
           {"[speed]\ndevice = 'x'\nexercises = ['one']\nfull = 10", ":1: none is 10, and must be"},
           {"[speed]\ndevice = 'x'\nexercises = ['one']\nshare = 0", ":4: share takes a number"},
           {"seed = -1", ":1: seed takes a whole number"},
           {"seed = 1.5", ":1: seed takes a whole number"},
           {"seed = 1\nseed = 2", ":2: this is not TOML"}}) {
    EXPECT_THAT(complaint_about(text), testing::HasSubstr("course.toml" + complaint));
  }
}

}  // namespace
}  // namespace gpulab::test
