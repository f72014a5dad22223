#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "report/sanitize/formats.hpp"
#include "run/worker.hpp"
#include "tests/support/scratch_tree.hpp"

// The real program, on those in tests/programs/.

namespace gpulab::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

const std::string right_sum = R"(kernel void sum(global const uint* in, global uint* sums, uint n) {
  local uint scratch[GROUP];
  const uint gid = get_global_id(0), lid = get_local_id(0);
  scratch[lid] = gid < n ? in[gid] : 0;
  for (uint stride = GROUP / 2; stride > 0; stride /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid < stride) scratch[lid] += scratch[lid + stride];
  }
  if (lid == 0) sums[get_group_id(0)] = scratch[0];
}
)";

class Sanitize : public testing::Test {
 protected:
  struct Sanitized : os::ProcessResult {
    nlohmann::json report;

    /// "error race 7", and the file's name in front where `with_files` asks for it.
    [[nodiscard]] std::vector<std::string> findings(bool with_files = false) const {
      std::vector<std::string> all;
      for (const nlohmann::json& finding : report.at("findings")) {
        const os::Path file = finding.at("file").get<std::string>();
        all.push_back((with_files ? file.filename().string() + " " : "") +
                      finding.at("severity").get<std::string>() + " " +
                      finding.at("code").get<std::string>() + " " + finding.at("line").dump());
      }
      return all;
    }
    [[nodiscard]] int launches(const char* kind) const { return report.at("launches").at(kind); }
  };

  /// In the tree's folder.
  Sanitized run(const std::vector<std::string>& command, std::vector<std::string> words = {},
                Environment environment = {}) {
    // A driver's own leaks are no concern here, in a build with AddressSanitizer.
    environment["ASAN_OPTIONS"] = "detect_leaks=0:verify_asan_link_order=0";
    words.insert(words.begin(), {"sanitize", "--json", "report.json"});
    words.emplace_back("--");
    words.insert(words.end(), command.begin(), command.end());
    os::ProcessRequest request = tree.request(words, environment);
    request.command.insert(request.command.begin(), {"env", "-C", tree.root()});
    return {os::run_process(request),
            nlohmann::json::parse(os::read_file(tree.root() / "report.json"))};
  }

  Sanitized sum_with(const std::string& kernel, const std::vector<std::string>& options = {},
                     const Environment& environment = {}) {
    tree.write("sum.cl", kernel);
    return run({beside_program("user-sum"), "sum.cl"}, options, environment);
  }

  Sanitized scene(const std::string& name, const std::vector<std::string>& options = {}) {
    return run({beside_program("user-scenes"), name}, options);
  }

  /// The line of the scenes that ends in this comment.
  static std::string scene_line(const std::string& comment) {
    const std::vector<std::string> lines =
        split_lines(os::read_file(os::Path(__FILE__).parent_path() / "../programs/scenes.cpp"));
    const auto found = std::ranges::find_if(
        lines, [&](const std::string& line) { return line.ends_with("// " + comment); });
    return std::to_string(found - lines.begin() + 1);
  }

  ScratchTree tree;
};

TEST_F(Sanitize, ARightProgramInCGivesItsResultAndItsCosts) {
  for (const char* no_layer : {"", "1"}) {
    const Sanitized seen = sum_with(right_sum, {}, {{"GPULAB_NO_LAYER", no_layer}});
    EXPECT_EQ(seen.code, 0) << seen.errors;
    EXPECT_EQ(seen.output, "sum = 499500\n");
    EXPECT_THAT(seen.findings(), IsEmpty());
    EXPECT_EQ(seen.launches("checked"), 3);
    EXPECT_THAT(seen.errors, HasSubstr("sum (sum.cl:1), 3 launches"));
    const nlohmann::json& accesses = seen.report.at("kernels").at(0).at("costliest_accesses");
    const nlohmann::json load{
        {"file", "sum.cl"},    {"line", 4},     {"access", "the read of in[gid]"},
        {"metric", "sectors"}, {"amount", 375}, {"wasted", 0}};
    EXPECT_THAT(accesses, testing::Contains(load));
    EXPECT_EQ(seen.report.at("kernels").at(0).at("estimate").at("bound"), "launches");
    EXPECT_THAT(seen.errors, HasSubstr("µs in all on the NVIDIA H100"));
  }
}

TEST_F(Sanitize, AWastefulAccessComesFirstWithItsCause) {
  EXPECT_THAT(sum_with(replace_all(right_sum, "in[gid]", "in[gid * 8 % n]")).errors,
              HasSubstr("3 launches\n"
                        "  line 4: the read of in[gid * 8 % n], 3000 sectors\n"
                        "    It takes 32 sectors for a request where 4 would be enough."));
}

TEST_F(Sanitize, ARaceIsToldOnceOnTheLinesOfItsFile) {
  const Sanitized seen = sum_with(replace_all(right_sum, "barrier(CLK_LOCAL_MEM_FENCE);", ""));
  EXPECT_EQ(seen.code, 1);
  EXPECT_THAT(seen.findings(true), ElementsAre("sum.cl error race 7"));
  EXPECT_THAT(seen.errors,
              AllOf(HasSubstr("sum.cl:7: error: data race on scratch["),
                    HasSubstr("n = 1000, 1024 work-items in groups of 64 (launch 1 of sum, from "),
                    HasSubstr("sum.c:38)"), HasSubstr("3 launches show it.")));
}

TEST_F(Sanitize, EachKindOfFaultInAKernelIsFound) {
  const auto findings_with = [&](const char* from, const char* to) {
    return sum_with(replace_all(right_sum, from, to)).findings();
  };
  EXPECT_THAT(findings_with("gid < n ? in[gid] : 0", "in[gid]"),
              ElementsAre("error out-of-bounds 4"));
  EXPECT_THAT(findings_with("    barrier", "    if (lid < stride) barrier"),
              ElementsAre("error divergent-barrier 6"));
  EXPECT_THAT(
      findings_with("scratch[lid] = gid < n ? in[gid] : 0", "if (gid < n) scratch[lid] = 1"),
      ElementsAre("error uninitialised 7"));
  EXPECT_THAT(findings_with("in[gid]", "n / in[gid]"), ElementsAre("error undefined 4"));
  EXPECT_THAT(findings_with("stride /= 2", "stride |= 1"), testing::Contains("error timeout 5"));
}

TEST_F(Sanitize, AFaultInAHeaderIsOnThatHeadersLine) {
  tree.write("events.h",
             "// A helper.\n#line 70\nuint load(global const uint* in, uint index) {\n"
             "  return in[index];\n}\n");
  const Sanitized seen = sum_with("#include \"events.h\"\n#line 900\n" +
                                  replace_all(right_sum, "gid < n ? in[gid] : 0", "load(in, gid)"));
  EXPECT_THAT(seen.findings(true), ElementsAre("events.h error out-of-bounds 4"));
  EXPECT_THAT(seen.errors, AllOf(HasSubstr("4 | return in[index];"), HasSubstr("sum (sum.cl:3)")));
}

TEST_F(Sanitize, RightProgramsRunInTheSimulatorAndDrawNoFinding) {
  for (const auto& [name, launches] : {std::pair{"structures_and_doubles", 1},
                                       {"sub_buffers_and_maps", 3},
                                       {"version_macro", 1},
                                       {"images", 1},
                                       {"threads_and_contexts", 40},
                                       {"linked", 1},
                                       {"apart", 5},
                                       {"events_and_callbacks", 2},
                                       {"there_and_back", 3},
                                       {"long_chain", 4500}}) {
    const Sanitized seen = scene(name);
    EXPECT_EQ(seen.code, 0) << name << seen.errors;
    EXPECT_THAT(seen.findings(), IsEmpty()) << name << seen.errors;
    EXPECT_EQ(seen.launches("checked"), launches) << name;
    EXPECT_EQ(seen.output,
              name == std::string("structures_and_doubles") ? "from the kernel: 118\n" : "");
  }
}

TEST_F(Sanitize, BoostComputeGivesItsUsualResults) {
  if (!std::filesystem::exists(beside_program("user-boost_compute"))) {
    GTEST_SKIP() << "needs libboost-dev";
  }
  const Sanitized seen = run({beside_program("user-boost_compute")}, {},
                             {{"BOOST_COMPUTE_DEFAULT_DEVICE_TYPE", "CPU"}});
  EXPECT_EQ(seen.output, "sum true, scan true, sort true\n");
  EXPECT_GT(seen.launches("checked"), 3);
  EXPECT_EQ(seen.launches("not_checked"), 0);
  EXPECT_THAT(seen.findings(), IsEmpty()) << seen.errors;
}

TEST_F(Sanitize, WhatCannotBeSimulatedRunsOnTheDriverAndIsNamed) {
  for (const auto& [name, reason] : {std::pair{"user_event", "a user event"},
                                     {"from_binary", "from a binary"},
                                     {"later_language", "later language"}}) {
    const Sanitized seen = scene(name);
    EXPECT_EQ(seen.code, 0) << name << seen.errors;
    EXPECT_THAT(seen.findings(), ElementsAre(testing::StartsWith("note not-checked"))) << name;
    EXPECT_EQ(seen.launches("not_checked"), 1);
    EXPECT_THAT(seen.errors,
                AllOf(HasSubstr("set ran on the driver, and was not checked"), HasSubstr(reason)));
  }
}

TEST_F(Sanitize, MissingWaitsAreOnTheHostsLines) {
  const Sanitized conflict = scene("missing_event");
  EXPECT_THAT(conflict.findings(true),
              ElementsAre("scenes.cpp error unordered-commands " + scene_line("reads too early")));
  EXPECT_THAT(conflict.errors, HasSubstr("nothing makes the read wait for the launch of add"));
  EXPECT_THAT(scene("reused_source").findings(),
              ElementsAre("error unordered-commands " + scene_line("is overtaken")));
  EXPECT_THAT(scene("unawaited_read").findings(),
              ElementsAre("error unordered-commands " + scene_line("never awaited")));
}

TEST_F(Sanitize, UnsetCellsAreFollowedFromCommandToCommand) {
  const Sanitized seen = scene("half_written");
  // The kernel stands in a string of the host's file.
  EXPECT_THAT(seen.findings(true),
              ElementsAre("scenes.cpp error uninitialised " + scene_line("adds")));
  EXPECT_THAT(seen.errors, HasSubstr("cells[200] is read before it is set"));
}

TEST_F(Sanitize, MisuseIsNamedWhetherOrNotTheDriverMinds) {
  EXPECT_THAT(scene("barred_uses").errors,
              AllOf(HasSubstr("out[0] is written, but its buffer was made CL_MEM_READ_ONLY"),
                    HasSubstr("copy reads in, a buffer that was made CL_MEM_WRITE_ONLY"),
                    HasSubstr("copy is launched while its buffer in is mapped")));
  EXPECT_THAT(scene("released_argument").errors,
              HasSubstr("error: set is launched after its argument out has been released"));
  EXPECT_THAT(scene("short_structure").errors,
              HasSubstr("error: argument 1 of paint (paint) takes 32 bytes, and is given 20"));
  EXPECT_THAT(scene("size_in_cells").errors,
              HasSubstr("The host has given out 10 bytes, and each cell takes 4."));
  const Sanitized odd = scene("odd_sizes");
  EXPECT_THAT(odd.findings(), ElementsAre("error api-misuse " + scene_line("no multiple")));
  EXPECT_THAT(odd.errors, HasSubstr("the global size 100 is not a multiple of the local size 64"));
  EXPECT_EQ(odd.report.at("program_status"), 3);
  EXPECT_EQ(odd.code, 1);
}

TEST_F(Sanitize, ALeakIsAWarning) {
  const Sanitized seen = scene("leak");
  EXPECT_EQ(seen.code, 0);
  EXPECT_THAT(seen.findings(), ElementsAre("warning api-misuse " + scene_line("leaks")));
  EXPECT_THAT(seen.errors, HasSubstr("3 buffers are never released"));
}

TEST_F(Sanitize, AKilledProgramKeepsItsFindingsAndLeaksNothing) {
  const Sanitized seen = scene("fault_then_kill");
  EXPECT_THAT(seen.findings(), ElementsAre(testing::StartsWith("error out-of-bounds")));
  EXPECT_THAT(seen.errors, HasSubstr("ended by a signal"));
  EXPECT_EQ(seen.report.at("program_status"), 137);
}

TEST_F(Sanitize, OptionsPickKernelsAndLaunches) {
  const Sanitized first = sum_with(right_sum, {"--launches", "2"});
  EXPECT_EQ(first.output, "sum = 499500\n");
  EXPECT_EQ(first.launches("checked"), 2);
  EXPECT_EQ(first.launches("skipped"), 1);

  // What the driver has written counts as set.
  const Sanitized one = scene("apart", {"--kernel", "add", "--kernel", "cpoy"});
  EXPECT_EQ(one.code, 0);
  EXPECT_EQ(one.launches("checked"), 1);
  EXPECT_THAT(one.findings(), ElementsAre("warning not-checked 0"));
  EXPECT_THAT(one.errors, HasSubstr("no kernel named cpoy"));
}

TEST_F(Sanitize, TheProgramKeepsItsWordsItsStatusAndItsChildren) {
  tree.write("sum.cl", right_sum);
  const Sanitized seen = run({"sh", "-c", R"("$0" sum.cl && "$0" sum.cl && echo "$@" && exit 7)",
                              beside_program("user-sum"), "[1,2]", "--json", "--", ""});
  EXPECT_EQ(seen.output, "sum = 499500\nsum = 499500\n[1,2] --json -- \n");
  EXPECT_EQ(seen.code, 7);
  EXPECT_EQ(seen.launches("checked"), 6);
  EXPECT_THAT(run({"true"}).errors, HasSubstr("no OpenCL context was made"));
}

TEST_F(Sanitize, ThePageDrawsTheFaultAndKeepsTextAsText) {
  sum_with(replace_all(right_sum, "barrier(CLK_LOCAL_MEM_FENCE);", "// </script><b>"),
           {"--explain", "sum.html"});
  EXPECT_THAT(os::read_file(tree.root() / "sum.html"),
              AllOf(HasSubstr("data race on scratch["), HasSubstr("id=\"accesses\""),
                    HasSubstr("id=\"line-7\""), Not(HasSubstr("</script><b>"))));
}

TEST_F(Sanitize, ABadCallSaysWhyAndRunsNothing) {
  const os::Path program = tree.write("program", "precious");
  for (const auto& [words, cause] : std::vector<std::pair<std::vector<std::string>, std::string>>{
           {{"sanitize"}, "name the program"},
           {{"sanitize", "--", "/no/such/program"}, "cannot start /no/such/program"},
           {{"sanitize", "--json", tree.root(), "--", "echo"}, "not a plain file"},
           {{"sanitize", "--json", program, "--", "echo"}, "would replace"},
           {{"sanitize", "--launches", "few", "--", "echo"}, "takes a whole number"}}) {
    const os::ProcessResult result = tree.run(words);
    EXPECT_EQ(result.code, 2) << cause;
    EXPECT_THAT(result.errors, HasSubstr(cause));
    EXPECT_EQ(result.output, "");
  }
  EXPECT_EQ(os::read_file(program), "precious");
}

TEST(SanitizeProgress, NamesTheLaunchThatIsUnderWay) {
  EXPECT_EQ(sanitize::progress_text(12, sanitize::Advance{"scan", 300, 4096}),
            "12 launches checked; now scan, at group 300 of 4096");
}

}  // namespace
}  // namespace gpulab::test
