#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/text/text.hpp"
#include "course/course.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test::tracing {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Its body starts on line 2.
std::string answer_to(const std::string& exercise, const std::string& body) {
  return fmt::format("{} {{ size_t i = get_global_id(0);\n{}\n}}\n",
                     Course::built_in().find(exercise)->kernels.front(), body);
}

class TraceCommand : public testing::Test {
 protected:
  os::ProcessResult run(const std::string& command, const std::string& exercise,
                        const std::string& body, std::vector<std::string> options = {}) {
    tree.write(os::Path("labs") / Course::built_in().find(exercise)->lab / (exercise + ".cl"),
               answer_to(exercise, body));
    options.insert(options.begin(), {command, exercise});
    return tree.run(options, {{"GPULAB_DEVICE", "none"}});
  }

  std::string trace(const std::string& exercise, const std::string& body,
                    std::vector<std::string> options = {}) {
    const os::ProcessResult result = run("trace", exercise, body, std::move(options));
    EXPECT_EQ(result.code, 0) << result.errors;
    // The columns' widths are no part of what is tested.
    std::string text = result.output;
    while (contains(text, "  ")) {
      text = replace_all(text, "  ", " ");
    }
    return text;
  }

  const ScratchTree tree;
};

constexpr const char* subtracts = "if (i < n) c[i] = a[i] - b[i];";
constexpr const char* tree_sum =
    "size_t l = get_local_id(0); scratch[l] = i < n ? in[i] : 0;\n"
    "for (uint s = get_local_size(0) / 2; s > 0; s /= 2) { barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  if (l < s) scratch[l] += scratch[l + s]; }\n"
    "if (l == 0) partial[get_group_id(0)] = scratch[0];";

TEST_F(TraceCommand, FollowsTheFirstWrongCellAndItsWriter) {
  EXPECT_THAT(trace("vector_add", subtracts, {"--input", "a=1,5 b=0,2"}),
              AllOf(HasSubstr("c[1] is 3. It should be 7.\n"
                              " c[1] = 3 written by work-item 1 on line 2\n"
                              " ├ a[1] = 5 input\n"
                              " └ b[1] = 2 input\n"),
                    HasSubstr("Work-item 1: local id 1 in group 0"), HasSubstr("i = 1"),
                    HasSubstr("reads b[1] = 2\n | writes c[1] = 3")));
}

TEST_F(TraceCommand, IsWhatAFindingOnWrongOutputsPointsTo) {
  const std::string file = tree.write("it's mine.cl", answer_to("vector_add", subtracts));
  const os::ProcessResult check =
      tree.run({"check", "vector_add", "--file", file, "--seed", "4", "--json"});
  const nlohmann::json finding = nlohmann::json::parse(check.output)["exercises"][0]["findings"][0];
  const std::string name = finding["case"];
  const std::string message = finding["message"];
  EXPECT_THAT(message, HasSubstr("This is the case " + name + ".\nTo see why: gpulab trace"));

  os::ProcessRequest shell = tree.request({});
  shell.command = {"/bin/sh", "-c", "\"$0\"" + message.substr(message.rfind("gpulab trace") + 6),
                   shell.command[0]};
  const std::string traced = os::run_process(shell).output;
  EXPECT_THAT(traced, HasSubstr("case " + name + ":"));
  // The line of the table that has the input a.
  EXPECT_THAT(traced, HasSubstr(split_lines(message).at(3)));
  EXPECT_EQ(tree.run({"trace", "vector_add", "--file", file, "--seed", "4"}).output, traced);
}

TEST_F(TraceCommand, ExplainTakesTheCourseFileThatItIsGiven) {
  const std::string course = tree.write("week.toml", "seed = 5\npoints.vector_add = 4\n");
  const os::ProcessResult explained = run("explain", "vector_add", subtracts, {"--course", course});
  EXPECT_EQ(explained.code, 0) << explained.errors;
  EXPECT_THAT(explained.output,
              AllOf(HasSubstr("0/4"), HasSubstr("--course '" + course), Not(HasSubstr("--seed"))));
}

TEST_F(TraceCommand, GoesBackThroughEarlierLaunches) {
  const std::vector<std::string> own{"--case", "one-group-1", "--input", "3,1,4"};
  EXPECT_THAT(
      trace("reduce_sum", tree_sum, own),
      AllOf(HasSubstr("partial[0] is 8, which is right."),
            HasSubstr("in[1] = 4 written as partial[1] by work-item 2 on line 5 in launch 1"),
            HasSubstr("The value is computed from in[0] to in[2]."),
            HasSubstr("--launch 2 --item 0")));
  EXPECT_THAT(
      trace("reduce_sum", tree_sum,
            {"--case", "one-group-1", "--input", "3,1,4", "--launch", "1", "--cell", "partial[0]"}),
      AllOf(HasSubstr("Up to launch 1, partial[0] is 4."), HasSubstr("from in[0] and in[1].")));
}

TEST_F(TraceCommand, ShowsBothWorkItemsOfARace) {
  const std::string text =
      trace("reduce_sum", replace_all(tree_sum, "barrier(CLK_LOCAL_MEM_FENCE);", ""));
  EXPECT_THAT(text,
              AllOf(HasSubstr("error: data race on scratch[2]"), HasSubstr("Work-item 0:"),
                    HasSubstr("Work-item 2:"), HasSubstr("writes scratch[2] = 0 [data race]"),
                    HasSubstr("reads scratch[2] = 0 (from work-item 2 on line 2) [data race]")));
}

TEST_F(TraceCommand, ShowsAStrayAccessAndACellThatIsNeverWritten) {
  EXPECT_THAT(trace("vector_add", "c[i] = a[i] + b[i];"),
              AllOf(HasSubstr("Work-item 1:"), HasSubstr("reads a[1] [out of bounds]")));
  EXPECT_THAT(trace("vector_add", "if (i + 1 < n) c[i] = a[i] + b[i];", {"--input", "a=1,2 b=3,4"}),
              AllOf(HasSubstr("c[1] is never written. It should be 6."), HasSubstr("Work-item 1:"),
                    HasSubstr("the condition is false")));
}

TEST_F(TraceCommand, ShowsOnlyTheStepsThatLeadUpToAFault) {
  std::string body = "int k = 0;\n";
  for (int line = 0; line < 30; ++line) {
    body += "++k;\n";
  }
  body += "c[i] = a[i] + b[i];";
  EXPECT_THAT(trace("vector_add", body), AllOf(HasSubstr("earlier steps are left out"),
                                               HasSubstr("k = 30\n"), Not(HasSubstr("k = 2\n"))));
  EXPECT_THAT(trace("vector_add", body, {"--all"}), HasSubstr("k = 2\n"));
}

TEST_F(TraceCommand, StaysShortOnLongAndEndlessLoops) {
  const std::string loop =
      "float sum = 0;\nfor (uint k = 0; k < 100; ++k)\n  sum += k;\nif (i < n) c[i] = sum;";
  const std::string folded = trace("vector_add", loop, {"--item", "0"});
  EXPECT_THAT(folded, AllOf(HasSubstr("rounds 3 to 98 of the loop on line 3 are left out"),
                            HasSubstr("sum = 4950"), Not(HasSubstr("k = 50,"))));
  EXPECT_THAT(trace("vector_add", loop, {"--item", "0", "--all"}), HasSubstr("k = 50,"));

  const std::string endless = trace("vector_add", "for (ulong k = 1; k != 0; k += 2)\n  c[0] = k;");
  EXPECT_THAT(endless,
              AllOf(HasSubstr("k = 3,"), HasSubstr("The simulator stopped the run here.")));
  EXPECT_LT(split_lines(endless).size(), 60);
}

TEST_F(TraceCommand, TakesIdsAndCellsInTwoDimensions) {
  const std::string body =
      "size_t y = get_global_id(1);\nif (i < width && y < height) out[i * height + y] = in[y * "
      "width + i];";
  const nlohmann::json report = nlohmann::json::parse(
      trace("transpose", body,
            {"--input", "1,2,3;4,5,6", "--item", "(2, 1)", "--cell", "out[1][0]", "--json"}));
  EXPECT_EQ(report["cell"]["name"], "out[2]");
  EXPECT_EQ(report["cell"]["right"], true);
  EXPECT_EQ(report["cell"]["origins"][0]["by"]["global_id"].dump(), "[1,0]");
  EXPECT_EQ(report["cell"]["origins"][1]["kind"], "input");
  EXPECT_EQ(report["cell"]["origins"][1]["value"], "2");
  EXPECT_EQ(report["work_items"][0]["global_id"].dump(), "[2,1]");
  EXPECT_EQ(report["work_items"][0]["steps"][2]["events"][2].dump(),
            R"({"flaw":null,"kind":"writes","name":"out[5]","race":false,"value":"6"})");
}

TEST_F(TraceCommand, FollowsTheKernelsOfLaunchCode) {
  const std::string answer = fmt::format(
      "#ifdef __cplusplus\n{} {{ Buffer half = queue.scratch(1);\n"
      "  queue.launch(\"add\", 1, 1, in, n, half); queue.launch(\"add\", 1, 1, half, 1u, total); "
      "}}\n"
      "#else\nkernel void add(global const uint* from, uint n, global uint* to) {{\n"
      "  uint sum = 1; for (uint i = 0; i < n; ++i) sum += from[i]; to[0] = sum; }}\n#endif\n",
      Course::built_in().find("fast_sum")->kernels.front());
  const os::ProcessResult result =
      tree.run({"trace", "fast_sum", "--file", tree.write("mine.cl", answer), "--input", "3,4"});
  EXPECT_THAT(result.output,
              AllOf(HasSubstr("is 9. It should be 7."),
                    HasSubstr("written as to[0] by work-item 0 on line 6 in launch 1"),
                    HasSubstr("computed from in[0] and in[1]")))
      << result.errors;
}

TEST_F(TraceCommand, NamesTheCauseOfAWrongCall) {
  for (const auto& [option, value, complaint] :
       {std::tuple{"--item", "99", "no work-item 99\nThe global ids of this case go from 0 to "},
        {"--item", "0,0", "no work-item (0, 0)"},
        {"--item", "-1", "--item takes a global id"},
        {"--cell", "c[99]", "so name one from 'c[0]' to"},
        {"--cell", "c[0][0]", "c has no rows"},
        {"--cell", "c[0].y", "has 1 component"},
        {"--cell", "out[0]", "takes a cell of a, b or c"},
        {"--cell", "c[", "--cell takes a cell such as"},
        {"--launch", "2", "no launch \"2\": this case has 1"},
        {"--case", "big", "has no case \"big\""}}) {
    const os::ProcessResult result = run("trace", "vector_add", subtracts, {option, value});
    EXPECT_EQ(result.code, 2) << value;
    EXPECT_THAT(result.errors, HasSubstr(complaint));
  }
  EXPECT_THAT(run("trace", "vector_add", subtracts, {"--input", "a=1,", "2"}).errors,
              HasSubstr("in quotes"));
  EXPECT_THAT(tree.run({"trace", "host_events"}).errors, HasSubstr("is host code"));
}

TEST_F(TraceCommand, SaysWhyAStubOrABrokenKernelHasNoTrace) {
  const os::ProcessResult stub = tree.run({"trace", "vector_add"});
  EXPECT_EQ(stub.code, 1);
  EXPECT_THAT(stub.output, HasSubstr("still the stub"));
  const os::ProcessResult broken = run("trace", "vector_add", "c[i] = nothing;");
  EXPECT_EQ(broken.code, 1);
  EXPECT_THAT(broken.output, AllOf(HasSubstr("nothing"), HasSubstr("No kernel runs")));
}

TEST_F(TraceCommand, OneCaseGivesNoMarkAndLeavesTheProgressAlone) {
  const std::string unguarded = "c[i] = a[i] + b[i];";
  const os::ProcessResult one = run("check", "vector_add", unguarded, {"--case", "one-group-2"});
  EXPECT_EQ(one.code, 0) << one.errors;
  EXPECT_THAT(one.output, AllOf(HasSubstr("case one-group-2 passes"), Not(HasSubstr("/10"))));
  const os::ProcessResult own = run("check", "vector_add", unguarded, {"--input", "a=1", "--json"});
  EXPECT_EQ(own.code, 1);
  const nlohmann::json report = nlohmann::json::parse(own.output);
  EXPECT_TRUE(report["score"].is_null());
  EXPECT_TRUE(report["exercises"][0]["score"].is_null());
  EXPECT_EQ(report["exercises"][0]["case"], "own");
  EXPECT_FALSE(std::filesystem::exists(tree.root() / ".gpulab"));
  run("check", "vector_add", unguarded);
  EXPECT_TRUE(std::filesystem::exists(tree.root() / ".gpulab"));
  EXPECT_THAT(tree.run({"check", "--case", "sample"}).errors, HasSubstr("for one exercise"));
}

TEST_F(TraceCommand, CompletesTheNamesOfCases) {
  EXPECT_EQ(tree.run({"--complete", "trace", "vector_add", "--case", "la"}).output,
            "large-1\nlarge-2\n");
  EXPECT_EQ(tree.run({"--complete", "trace", "vector_add", "--c"}).output,
            "--case\n--cell\n--course\n");
}

}  // namespace
}  // namespace gpulab::test::tracing
