#include <fmt/core.h>
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <numeric>

#include "base/os/system.hpp"
#include "base/text/text.hpp"
#include "report/explain/page.hpp"
#include "tests/support/browser.hpp"
#include "tests/support/kernels.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test::explaining {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* sum_of_four =
    "kernel void sum_of_four(global const uint* in, global uint* out, local uint* pairs)";
constexpr const char* mirror =
    "kernel void mirror(global const uint* in, global uint* out, uint width, uint height)";

/// One group of four adds up four values.
Exercise sum_exercise() {
  return {.title = "Add four",
          .kernels = {sum_of_four},
          .cases =
              [](Random& /*random*/) {
                return std::vector<CaseGroup>{{"four", {Case{}}}};
              },
          .prepare =
              [](Trial& trial) {
                const BufferId in = trial.input(std::vector<uint>{1, 2, 4, 8});
                const BufferId out = trial.output<uint>(1);
                trial.launch(cover(4, 4), {in, out, local_array<uint>(200)});
                trial.expect(out, std::vector<uint>{15});
              },
          .name = "sum_of_four",
          .lab = "00-test"};
}

std::string sum_answer(const std::string& between) {
  return fmt::format(
      "{} {{ size_t l = get_local_id(0);\n"
      "  if (l < 2) pairs[l] = in[2 * l] + in[2 * l + 1];\n"
      "  {}\n"
      "  if (l == 0) out[0] = pairs[0] + pairs[1];\n"
      "}}\n",
      sum_of_four, between);
}

/// Reverses each row of a picture that holds 0, 1, 2 ...
Exercise mirror_exercise() {
  return {.title = "Mirror",
          .kernels = {mirror},
          .cases =
              [](Random& /*random*/) {
                return std::vector<CaseGroup>{{"small", {{.n = 4, .height = 3}}},
                                              {"wide", {{.n = 100, .height = 2}}}};
              },
          .prepare =
              [](Trial& trial) {
                const uint width = trial.shape().n;
                const uint height = trial.shape().height;
                std::vector<uint> values(trial.shape().points());
                std::iota(values.begin(), values.end(), 0);
                const BufferId in = trial.input(values, {.width = width});
                const BufferId out = trial.output<uint>(values.size(), {.width = width});
                trial.launch(cover_2d(width, height), {in, out, width, height});
                for (uint& value : values) {
                  value += width - 1 - 2 * (value % width);
                }
                trial.expect(out, values);
              },
          .sample = {.n = 4, .height = 3},
          .name = "mirror",
          .lab = "00-test"};
}

/// Right for up to 99 columns. Beyond, it misplaces one point and leaves one out.
std::string nearly_a_mirror() {
  return fmt::format(
      "{} {{ uint x = get_global_id(0), y = get_global_id(1);\n"
      "  if (x < width && y < height && !(x == 99 && y == 1))\n"
      "    out[y * width + x] = in[y * width + (x == 99 ? x : width - 1 - x)];\n"
      "}}\n",
      mirror);
}

std::string page_for(const Exercise& exercise, const std::string& text, bool outputs_only = false) {
  CheckSettings settings = cpu_settings();
  settings.outputs_only = outputs_only;
  Checker checker(settings);
  const Source source = make_source("<i>answer.cl", text, {});
  return explanation_page(checker.explain(exercise, source));
}

std::string increment_page(const std::string& body, const std::string& helpers = {}) {
  return page_for(increment_exercise(), increment_answer(body, helpers));
}

class ExplainInBrowser : public testing::Test {
 protected:
  void SetUp() override { require_browser(); }
};

TEST_F(ExplainInBrowser, DrawsATreeAndFollowsThePointer) {
  auto seen = browse(page_for(sum_exercise(), sum_answer("barrier(CLK_LOCAL_MEM_FENCE);")), R"(
      seen.score = all('.total b');
      seen.intervals = all('.interval', 'interval');
      seen.barriers = all('.barrier');
      seen.leaves = all('.step[data-row="0"][data-by="1"] .wire', 'cell');
      seen.root = all('.step[data-row="1"] .wire', 'cell');
      seen.folded = all('.cell[data-cell^=pairs]', 'cell');
      seen.races = all('.race');
      seen.idlers = all('.idlers');
      point('.item[data-item="1"]');
      seen.lit = all('.cell.lit', 'cell');
      point('.cell[data-cell="pairs[1]"]');
      seen.visitors = all('.item.lit', 'item');
      seen.caption = all('.caption b, .caption li');)");
  EXPECT_EQ(seen["score"], "10/10");
  EXPECT_EQ(seen["intervals"], "0 1");
  EXPECT_EQ(seen["barriers"], "barrier");
  EXPECT_EQ(seen["leaves"], "in[2] in[3] pairs[1]");
  EXPECT_EQ(seen["root"], "pairs[0] pairs[1] out[0]");
  EXPECT_EQ(seen["folded"], "pairs[0] pairs[1] pairs[199]");
  EXPECT_EQ(seen["races"], "");
  EXPECT_EQ(seen["idlers"], "Work-items 2 and 3 touch no array.");
  EXPECT_EQ(seen["lit"], "in[2] in[3] pairs[1]");
  EXPECT_EQ(seen["visitors"], "1 0");
  EXPECT_EQ(seen["caption"],
            "pairs[1]: written once and read once interval 1 written by 1 interval 2 read by 0");
}

TEST_F(ExplainInBrowser, MarksARaceInRedAndWithACrossAndShowsSourceAsText) {
  const std::string markup = R"(// </script><img src=x onerror="seen.errors='ran'"> &lt; <!--)";
  auto seen = browse(page_for(sum_exercise(), sum_answer(markup)), R"(
      seen.findings = all('.finding', 'code');
      seen.wires = matches('.wire.race').map((wire) => wire.parentNode.dataset.by).join();
      seen.crossed = all('.cell.race:has(.badge)', 'cell');
      seen.colour = getComputedStyle(matches('.wire.race path')[0]).stroke;
      seen.comment = all('#line-3 .code');
      seen.path = all('header code');
      seen.elements = `${matches('img, header code i').length}`;
      choose('view', 'grids');
      seen.inGrids = all('.grid .cell.race:has(path)', 'cell');)");
  EXPECT_EQ(seen["findings"], "race");
  EXPECT_EQ(seen["wires"], "1,0");
  EXPECT_EQ(seen["crossed"], "pairs[1]");
  EXPECT_THAT(seen["colour"], testing::AnyOf("rgb(209, 31, 47)", "rgb(255, 112, 120)"));
  EXPECT_EQ(seen["comment"], "  " + markup);
  EXPECT_EQ(seen["path"], "<i>answer.cl");
  EXPECT_EQ(seen["elements"], "0");
  EXPECT_EQ(seen["inGrids"], "pairs[1] pairs[1]");
}

TEST_F(ExplainInBrowser, DrawsAFaultThatTheSampleHidesAndEachGroupByItself) {
  auto seen = browse(increment_page("if (i < n || n == 19) out[i] = in[i] + 1;"), R"(
      seen.inSample = all('#accesses .stray');
      seen.launch = all('#fault summary');
      seen.strays = all('#fault .cell.stray', 'cell');
      seen.allGroups = all('#accesses .item', 'item');
      choose('group', '1');
      seen.oneGroup = all('#accesses .item', 'item');)");
  EXPECT_EQ(seen["inSample"], "");
  EXPECT_EQ(seen["launch"], "increment n = 19 in groups of 8");
  EXPECT_EQ(seen["strays"], "in[19] out[19]");
  EXPECT_EQ(seen["allGroups"], "0 1 2 3 4 5");
  EXPECT_EQ(seen["oneGroup"], "4 5");
}

TEST_F(ExplainInBrowser, DrawsGridsAndThePicturesOfAFailingCase) {
  auto seen = browse(page_for(mirror_exercise(), nearly_a_mirror()), R"(
      seen.litAtFirst = `${matches('#accesses .grid .cell.lit').length}`;
      seen.arrays = all('#accesses [data-array] figcaption');
      seen.failing = all('#fault [data-array] figcaption');
      choose('work-item', '(1, 2)');
      seen.lit = all('#accesses .cell.lit', 'cell');
      seen.lead = all('#pictures .lead');
      seen.summary = all('#pictures .summary');
      seen.wrong = all('.difference .wrong:has(path)', 'point');
      seen.unwritten = all('.difference .unwritten:has(circle)', 'point');
      seen.reading = all('#pictures .caption');)");
  EXPECT_EQ(seen["litAtFirst"], "2");
  EXPECT_EQ(seen["arrays"], "in global, 4 by 3 out global, 4 by 3");
  EXPECT_EQ(seen["failing"], "in global, 100 by 2 out global, 100 by 2");
  EXPECT_EQ(seen["lit"], "in[10] out[9]");
  EXPECT_THAT(seen["lead"], AllOf(StartsWith("The sample is right"), HasSubstr("= 100")));
  EXPECT_THAT(seen["summary"], StartsWith("out, 100 by 2: 2 of 200 points wrong. Shown are 64 by "
                                          "2 from x = 36, y = 0."));
  EXPECT_EQ(seen["wrong"], "63");
  EXPECT_EQ(seen["unwritten"], "127");
  EXPECT_EQ(seen["reading"], "At x = 99, y = 0: expected 0, actual 99.");
}

TEST_F(ExplainInBrowser, GivesAnAsyncCopyToTheWholeGroup) {
  const std::string answer = fmt::format(
      "{} {{ event_t copied = async_work_group_copy(pairs, in, 4, 0);\n"
      "  wait_group_events(1, &copied);\n"
      "  if (get_local_id(0) == 0) out[0] = pairs[4]; }}\n",
      sum_of_four);
  auto seen = browse(page_for(sum_exercise(), answer), R"(
      point('.item[data-item=copy]');
      seen.lit = all('.cell.lit', 'cell');
      seen.title = all('.caption b');
      seen.fault = all('.faults li');)");
  EXPECT_EQ(seen["lit"], "in[0] in[1] in[2] in[3] pairs[0] pairs[1] pairs[2] pairs[3]");
  EXPECT_EQ(seen["title"], "The async copy of group 0");
  EXPECT_THAT(seen["fault"], HasSubstr("pairs[4]"));
}

TEST_F(ExplainInBrowser, DrawsTheStartOfAnEndlessLoop) {
  const std::string loops =
      "for (int i = 0; i < 50; ++i) { pairs[l] = i; barrier(CLK_LOCAL_MEM_FENCE); } "
      "for (ushort k = 0; l == 0 && k < 70000; ++k) out[0] = in[0] + in[1] + in[2] + in[3];";
  auto seen = browse(page_for(sum_exercise(), sum_answer(loops)), R"(
      seen.notices = all('.notice');
      seen.intervals = `${matches('.interval').length}`;
      matches('.grids button')[0].click();
      seen.afterClick = `${matches('.interval').length}`;)");
  EXPECT_THAT(seen["notices"],
              AllOf(HasSubstr("The loop on line 3 does not end"),
                    HasSubstr("Only the first 2000 accesses"), HasSubstr("There are no costs")));
  EXPECT_EQ(seen["intervals"], "8");
  EXPECT_EQ(seen["afterClick"], "16");
}

TEST(ExplainPage, CostsAreThoseOfTheBudgetsCase) {
  // Each of 8 warps reads 32 sectors and writes 32: a stride of 8 cells is one sector.
  const std::string page = increment_page(
      "size_t j = n == 256 ? i % 32 * 8 + i / 32 : i;\n"
      "if (j < n) { uint value = in[j];\n"
      "out[j] = value + 1; }");
  EXPECT_THAT(page, HasSubstr("512 sectors, where the budget allows 100"));
  EXPECT_THAT(page, HasSubstr("512 of 100 <small>✗ over budget"));
  EXPECT_THAT(page, HasSubstr("<td data-total=\"sectors\">512</td>"));
  const std::vector<std::string> lines = split_lines(page);
  for (const char* row : {"<tr id=\"line-2\">", "<tr id=\"line-3\">"}) {
    EXPECT_THAT(lines, testing::Contains(AllOf(
                           StartsWith(row), HasSubstr("\"sectors\" style=\"--share:50%\">256<"))));
  }
  EXPECT_THAT(page, HasSubstr("<dt>sectors</dt><dd>The 32-byte pieces"));
}

TEST(ExplainPage, SaysWhenTheKernelDoesNotBuild) {
  EXPECT_THAT(increment_page("out[i] = nothing;"),
              AllOf(HasSubstr("data-code=\"build-error\""), HasSubstr("does not build"),
                    HasSubstr("id=\"line-1\""), Not(HasSubstr("data-draw=\""))));
}

TEST(ExplainWithoutSimulator, StillHasThePictures) {
  EXPECT_THAT(page_for(mirror_exercise(), nearly_a_mirror(), true),
              AllOf(HasSubstr("come from the simulator"), HasSubstr("\"wrong\":2"),
                    HasSubstr("data-draw=\"pictures\""), Not(HasSubstr("data-draw=\"accesses\""))));
}

TEST(ExplainCommand, WritesAPageForAStubAndSaysWhere) {
  const ScratchTree tree;
  const os::ProcessResult run = tree.run({"explain", "vector_add"});
  EXPECT_EQ(run.code, 0) << run.errors;
  EXPECT_THAT(run.output, HasSubstr(".gpulab/vector_add.html"));
  EXPECT_THAT(
      os::read_file(tree.root() / ".gpulab/vector_add.html"),
      AllOf(HasSubstr("This is still the stub"), Not(HasSubstr(" src=")), Not(HasSubstr("<link"))));
}

TEST(ExplainCommand, TakesAnotherFileAndAnotherPage) {
  const ScratchTree tree;
  const os::Path page = tree.root() / "new folder/page.html";
  const os::ProcessResult run =
      tree.run({"explain", "vector_add", "--file", tree.write("mine.cl", right_vector_add),
                "--output", page});
  EXPECT_EQ(run.code, 0) << run.errors;
  EXPECT_THAT(os::read_file(page), HasSubstr("<div id=\"score\" class=\"passed\">"));
}

TEST(ExplainCommand, NeverWritesOverAKernelOrAFolder) {
  const ScratchTree tree;
  const os::Path answer = tree.write("answer.txt", right_vector_add);
  const os::Path kernel = tree.write("other.cl", right_vector_add);
  for (const auto& [output, complaint] : {std::pair{answer, "names the answer itself"},
                                          {kernel, "Did you mean --file?"},
                                          {tree.root(), "is not a plain file"}}) {
    const os::ProcessResult run =
        tree.run({"explain", "vector_add", "--file", answer, "--output", output});
    EXPECT_EQ(run.code, 2);
    EXPECT_THAT(run.errors, HasSubstr(complaint));
  }
  EXPECT_EQ(os::read_file(answer), right_vector_add);
  EXPECT_EQ(os::read_file(kernel), right_vector_add);
}

}  // namespace
}  // namespace gpulab::test::explaining
