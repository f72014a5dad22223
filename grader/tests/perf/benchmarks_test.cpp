#include <gmock/gmock.h>

#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "course/course.hpp"
#include "protocol/wire.hpp"
#include "tests/support/scratch_tree.hpp"

// Each benchmark runs once, small. Only the shape of what it prints counts, and never a time.

namespace gpulab::test::benchmarks {
namespace {

std::string built(const char* program) {
  return os::Path(os::own_executable()).replace_filename(program);
}

/// A regular expression, in which # stands for a figure and | for itself.
auto has_shape(const std::string& shape) {
  return testing::MatchesRegex(replace_all(replace_all(shape, "|", "[|]"), "#", "-?[0-9.]+"));
}

std::string printed_by(std::vector<std::string> command, Environment environment = {},
                       std::string_view input = {}) {
  environment["GPULAB_DEVICE"] = "cpu";
  const os::ProcessResult run = os::run_process({std::move(command), environment, input});
  EXPECT_EQ(run.code, 0) << run.errors;
  return run.output;
}

/// On vector_add and one student, in a tree whose launcher starts no build.
std::string kit_bench(const char* benchmark) {
  const ScratchTree tree;
  std::filesystem::permissions(tree.write("gpulab", "#!/bin/sh\n"),
                               std::filesystem::perms::owner_all);
  for (const char* file : {"solutions/00-first-steps/vector_add.cl",
                           "solutions/00-first-steps/wrong/vector_add.no-guard.cl"}) {
    tree.write(file, os::read_file(os::Path(built_in_root) / file));
  }
  return printed_by({built("kit-bench"), benchmark, "vector_add"},
                    {{"GPULAB_ROOT", tree.root()}, {"GPULAB_STUDENTS", "1"}, {"GPULAB_PEER", ""}});
}

TEST(Benchmarks, Simulation) {
  EXPECT_THAT(kit_bench("simulation"), has_shape(R"(| Exercise | Work-items | ms | Work-items | ms |
|---|--:|--:|--:|--:|
| vector_add | # | # | # | # |

The largest worker took # MiB.
)"));
}

TEST(Benchmarks, Checks) {
  EXPECT_THAT(kit_bench("checks"), has_shape(R"(| Exercise | Floor, s( | [A-Za-z ]+, floors){3} |
|---|--:|--:|--:|--:|
| vector_add | # | # | # | # |
| kernels: median | # | # | # | # |
| kernels: most | # | # | # | # |

The launcher adds # s.
)"));
}

TEST(Benchmarks, Findings) {
  EXPECT_THAT(
      kit_bench("findings"),
      has_shape(R"(| First finding of 1 wrong variants, floors | No device | With the device |
|---|--:|--:|
| median | # | # |
| most | # | # |
)"));
}

TEST(Benchmarks, Grading) {
  const std::string rest =
      ", 1 checks take # s: # floors each, or # a minute.\n"
      "The regrade takes # s: # times faster.\n";
  EXPECT_THAT(kit_bench("grading"),
              has_shape("With --device none" + rest + "With --device cpu" + rest));
}

TEST(Benchmarks, ClassSizes) {
  EXPECT_THAT(kit_bench("class-sizes"),
              has_shape("| Students | Seconds for each | Main process, MB |\n"
                        "|--:|--:|--:|\n| 1 | # | # |\n"));
}

TEST(Benchmarks, TheBareProgramLaunchesItsJob) {
  const uint value = 42;
  const Plan plan{{{Element::u32, to_bytes(&value, sizeof value)}},
                  {{Step::Kind::launch, "say", cover(1, 1), {BufferId{0}}}}};
  const Job job{R"(kernel void say(global uint* value) { printf("%u", *value); })", {}, {{plan}}};
  EXPECT_EQ(printed_by({built("bare-launch")}, {}, encode(job)), "42");
}

TEST(Benchmarks, TheKernelsOfTheEstimateAreTimed) {
  const std::string files = printed_by({built("gpulab-model-bench"), "files", "vector_add"});
  EXPECT_EQ(files, "00-first-steps/vector_add.cl\n00-first-steps/right/vector_add.textbook.cl\n");
  EXPECT_THAT(printed_by({built("gpulab-model-bench"), "small-times", split_lines(files).at(0)}),
              testing::MatchesRegex("#[^\n]*\n00-first-steps/vector_add.cl [0-9.]+e-[0-9]+\n"));
}

TEST(Benchmarks, TheEstimateFitsTheStoredTimesOfTheHalfThatWasKeptBack) {
  const std::string text = printed_by({built("gpulab-model-bench"), "accuracy"});
  const auto last_cell = [rows = split_lines(text)](std::size_t row) {
    return rows.at(row).substr(rows.at(row).rfind("| ") + 2);
  };
  const auto share = [](const std::string& cell) {
    return std::stod(cell) / std::stod(cell.substr(cell.find("of ") + 3));
  };
  EXPECT_GE(share(last_cell(3)), 0.9) << text;
  EXPECT_LE(std::stod(last_cell(4)), 30) << text;
  EXPECT_GE(share(last_cell(5)), 0.9) << text;
}

TEST(Benchmarks, TheSolutionsAgainstTheirPeers) {
  // Boost.Compute has figures only where someone has built its library.
  EXPECT_THAT(printed_by({"env", "-C", os::Path(built_in_root), built("gpulab-peers"), "fast_sum",
                          "--cpu", "-n", "4096"}),
              has_shape("Median wall time in ms on [^\n]+, for 4096 uints.\n"
                        R"(
| Job | Solution | CUB | Ratio | Boost.Compute | Ratio | The solution's kernels |
|---|--:|--:|--:|--:|--:|---|
| the driver's copy | # | | | | | |
| fast_sum | # | | | (# )?|( #)? | [a-z_]+ #(, [a-z_]+ #)* |
)"));
}

}  // namespace
}  // namespace gpulab::test::benchmarks
