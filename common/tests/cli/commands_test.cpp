#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "run/machine.hpp"
#include "run/workers.hpp"
#include "tests/support/scratch_tree.hpp"

// The real program, as a student uses it.

namespace gpulab::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Commands : public testing::Test {
 protected:
  static constexpr const char* answer_path = "labs/00-first-steps/vector_add.cl";

  /// What a call that is at fault prints.
  std::string complaint(const std::vector<std::string>& arguments,
                        const Environment& environment = {}) {
    const os::ProcessResult result = tree.run(arguments, environment);
    EXPECT_EQ(result.code, 2) << join(arguments, " ");
    return result.errors + result.output;
  }

  /// What the program prints at a terminal.
  std::string at_terminal(const std::string& line, const Environment& environment) {
    os::ProcessRequest request = tree.request({}, environment);
    request.environment["PROGRAM"] = request.command.front();
    request.command = {"script", "-qec", "\"$PROGRAM\" " + line, "/dev/null"};
    return os::run_process(request).output;
  }

  ScratchTree tree;
};

TEST_F(Commands, AStudentGoesFromStubToPass) {
  EXPECT_THAT(tree.run({}).output, AllOf(HasSubstr("0 of "), HasSubstr("Next: vector_add")));
  EXPECT_EQ(tree.run({"check", "vector_add"}).code, 1);
  EXPECT_EQ(tree.run({"check", "vector_add", "--skip-code", "77"}).code, 77);

  tree.write(answer_path, replace_all(right_vector_add, ";\n}", "\n}"));
  EXPECT_THAT(tree.run({"list"}).output, HasSubstr("to be checked"));
  const os::ProcessResult broken = tree.run({"check", "vector_add", "--skip-code", "77"});
  EXPECT_EQ(broken.code, 1);
  EXPECT_THAT(broken.output, AllOf(HasSubstr("vector_add.cl:4: error: expected ';'"),
                                   HasSubstr("gpulab hint vector_add")));

  EXPECT_EQ(tree.run({"check", tree.write(answer_path, right_vector_add)}).code, 0);
  EXPECT_THAT(tree.run({"list"}).output,
              AllOf(HasSubstr("1 of "), Not(HasSubstr("Next: vector_add"))));
}

TEST_F(Commands, JsonHasTheDocumentedShape) {
  const os::Path file =
      tree.write("máshol/vector_add.cl", replace_all(right_vector_add, "i < n", "i < n - 1"));
  const os::ProcessResult result = tree.run({"check", "--file", file, "--json", "--seed", "9"});
  EXPECT_EQ(result.code, 1);
  const auto report = nlohmann::json::parse(result.output);
  EXPECT_EQ(report.at("format"), 1);
  EXPECT_TRUE(report.at("device").is_string());
  EXPECT_EQ(report.at("score"), 0);
  const auto& exercise = report.at("exercises").at(0);
  EXPECT_EQ(exercise.at("name"), "vector_add");
  EXPECT_EQ(exercise.at("status"), "failed");
  EXPECT_EQ(exercise.at("max_score"), report.at("max_score"));
  EXPECT_EQ(exercise.at("second_opinion"), "agreed");
  const auto& finding = exercise.at("findings").at(0);
  EXPECT_EQ(finding.at("code"), "unwritten-output");
  EXPECT_EQ(finding.at("severity"), "error");
  EXPECT_EQ(finding.at("line"), 4);
  EXPECT_THAT(finding.at("message").get<std::string>(),
              AllOf(HasSubstr("in r is never written"), HasSubstr("Only the last group")));
}

TEST_F(Commands, ALabAnswersToEachOfItsNames) {
  const std::string listing = tree.run({"list", "00-first-steps"}).output;
  EXPECT_THAT(listing, HasSubstr("vector_add"));
  for (const char* selector : {"00", "0", "first-steps", "labs/00-first-steps/"}) {
    EXPECT_EQ(tree.run({"list", selector}).output, listing) << selector;
  }
}

TEST_F(Commands, AMistypedCallGetsItsCause) {
  EXPECT_THAT(complaint({"check", "vectr_add"}), HasSubstr("Did you mean vector_add?"));
  EXPECT_THAT(complaint({"chek"}), HasSubstr("Did you mean check?"));
  EXPECT_THAT(complaint({"check", "--seed", "-1"}), HasSubstr("--seed takes a whole number"));
  EXPECT_THAT(complaint({"check", "--colour"}), HasSubstr("--colour"));
  EXPECT_THAT(complaint({"check", "vector_add", "--file", "absent.cl"}),
              HasSubstr("no file absent.cl"));
  EXPECT_THAT(complaint({"check", "--file", tree.write("mine.cl", "")}),
              HasSubstr("which exercise"));
  EXPECT_THAT(complaint({"check", "--solution"}), HasSubstr("without solutions"));
  EXPECT_THAT(complaint({"check", "--device", "abacus"}),
              HasSubstr("no device matches \"abacus\""));
}

TEST_F(Commands, ABrokenMachineGetsItsCauseAndCureAndKernelsTheirMark) {
  tree.write(answer_path, right_vector_add);
  const os::Path no_drivers = tree.write("vendors/none", "").parent_path();
  const auto expect_told = [&](const Environment& machine, const char* cause, const char* cure) {
    const auto tells = AllOf(HasSubstr(cause), HasSubstr(cure));
    EXPECT_THAT(complaint({"doctor"}, machine), tells);
    EXPECT_THAT(complaint({"check", "--device", "cpu"}, machine), tells);
    EXPECT_THAT(complaint({"bench", "vector_add"}, machine),
                AllOf(tells, HasSubstr("bench needs a device")));
    const os::ProcessResult check = tree.run({"check", "vector_add"}, machine);
    EXPECT_EQ(check.code, 0);
    EXPECT_THAT(check.output, HasSubstr("10/10"));
    EXPECT_THAT(check.errors, tells);
  };
  expect_told({{"OCL_ICD_VENDORS", no_drivers}, {"OCL_ICD_FILENAMES", ""}}, "no OpenCL platform",
              "apt-get install pocl-opencl-icd");
  expect_told({{"PATH", no_drivers}}, "linker ld", "apt-get install binutils");
  expect_told({{"POCL_CACHE_DIR", no_drivers / "none" / "cache"}}, "cache is unusable",
              "export POCL_CACHE_DIR");
}

TEST_F(Commands, ADriverThatFailsOnAnyKernelCostsNoPoint) {
  tree.write(answer_path, right_vector_add);
  const os::Path linker = tree.write("tools/ld", "#!/bin/sh\nexit 1\n");
  std::filesystem::permissions(linker, std::filesystem::perms::owner_all);
  const Environment machine{{"PATH", linker.parent_path()},
                            {"POCL_CACHE_DIR", tree.root() / "cache"}};
  const os::ProcessResult check = tree.run({"check", "vector_add"}, machine);
  EXPECT_EQ(check.code, 0);
  EXPECT_THAT(check.output, AllOf(HasSubstr("10/10"), HasSubstr("the device failed")));
  EXPECT_THAT(complaint({"check", "vector_add", "--outputs-only"}, machine),
              AllOf(HasSubstr("unchecked"), HasSubstr("the device failed")));
}

TEST_F(Commands, DeviceNoneMarksKernelsAndSaysWhatNeedsADevice) {
  tree.write(answer_path, right_vector_add);
  const os::ProcessResult check = tree.run({"check", "vector_add", "--device", "none", "--json"});
  EXPECT_EQ(check.errors, "");
  const auto report = nlohmann::json::parse(check.output);
  EXPECT_EQ(report.at("device"), "none");
  EXPECT_EQ(report.at("score"), 10);
  EXPECT_EQ(report.at("exercises").at(0).at("second_opinion"), "none");

  const Environment none{{"GPULAB_DEVICE", "none"}};
  for (const std::vector<std::string>& call :
       std::vector<std::vector<std::string>>{{"submit", "--output", tree.root() / "a.zip"},
                                             {"explain", "vector_add"},
                                             {"doctor"},
                                             {"devices"}}) {
    EXPECT_EQ(tree.run(call, none).code, 0) << call.front();
  }
  EXPECT_THAT(complaint({"check", "--file", tree.write("host_events.cpp", "int answer;")}, none),
              AllOf(HasSubstr("unchecked"), HasSubstr("host code needs an OpenCL device"),
                    HasSubstr("GPULAB_DEVICE=none")));
  EXPECT_THAT(complaint({"run", "box_blur", "--output", tree.root() / "a.png"}, none),
              HasSubstr("run needs a device"));
  EXPECT_THAT(complaint({"check", "--outputs-only"}, none),
              HasSubstr("--outputs-only needs a device"));
}

TEST_F(Commands, AtATerminalTheVerdictComesBeforeTheDevicesOpinion) {
  tree.write(answer_path, right_vector_add);
  const std::string shown = at_terminal("check vector_add", {{"NO_COLOR", "1"}});
  EXPECT_THAT(shown, testing::ContainsRegex("10/10.*Asking the device.*The device agrees.*Next"));
  EXPECT_EQ(shown.find("10/10"), shown.rfind("10/10"));
}

TEST_F(Commands, AHealthyMachinePassesTheDoctor) {
  const os::ProcessResult doctor = tree.run({"doctor"});
  EXPECT_EQ(doctor.code, 0) << doctor.output;
  EXPECT_THAT(tree.run({"devices"}).output, HasSubstr("(default)"));
  EXPECT_THAT(tree.run({"--version"}).output, testing::MatchesRegex("gpulab [0-9.]+\n"));
  EXPECT_THAT(tree.run({"--help"}).output, HasSubstr("check"));
}

TEST_F(Commands, ColourIsForTerminalsThatWantIt) {
  EXPECT_THAT(tree.run({"list"}, {{"TERM", "xterm"}, {"NO_COLOR", ""}}).output,
              AllOf(HasSubstr("vector_add"), Not(HasSubstr("\033"))));
  EXPECT_THAT(at_terminal("list", {{"TERM", "xterm"}, {"NO_COLOR", ""}}), HasSubstr("\033[1m"));
  EXPECT_THAT(at_terminal("check 00", {{"TERM", "xterm"}, {"NO_COLOR", "1"}}),
              AllOf(HasSubstr("Checking"), Not(HasSubstr("\033"))));
}

TEST(ChoosingADevice, AGpuOnAnyPlatformComesFirst) {
  std::vector<DeviceInfo> devices(2);
  devices[0].type = DeviceInfo::Type::cpu;
  devices[1].type = DeviceInfo::Type::gpu;
  devices[1].index = 1;
  devices[1].name = "Maker G0";
  for (const auto& [wish, index] :
       {std::pair{"", 1U}, {"cpu", 0U}, {"0", 0U}, {"maker", 1U}, {"GPU", 1U}}) {
    EXPECT_EQ(choose_device(devices, wish).index, index) << wish;
  }
}

}  // namespace
}  // namespace gpulab::test
