#include <gmock/gmock.h>

#include "judge/access_words.hpp"
#include "report/explain/page.hpp"
#include "report/terminal.hpp"
#include "tests/support/browser.hpp"
#include "tests/support/kernels.hpp"

// What each access costs, in words and in drawings.

namespace gpulab::test::warps {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Each access of one warp, in words. `body` must start on a line of its own.
std::vector<std::string> told(const std::string& body) {
  std::vector<std::string> texts;
  for (const AccessCost& access : simulate("\n" + body, cover(32, 32), 2048).accesses) {
    texts.push_back(access_name(access, {"", body}) + " " + request_price_text(access) + ". " +
                    waste_cause(access));
  }
  return texts;
}

TEST(AccessCosts, EachAccessOfALineIsToldApart) {
  EXPECT_THAT(
      told("out[4 * g] = in[g] + in[g + 1];"),
      ElementsAre("the read of in[g] takes 4 sectors for a request, which is the least possible. ",
                  "the read of in[g + 1] takes 5 sectors for a request where 4 would be enough. "
                  "The cells of neighbouring work-items are next to each other, but they fill only "
                  "a part of some sectors.",
                  "the store to out[4 * g] takes 16 sectors for a request where 4 would be enough. "
                  "Work-items 0 and 1 access out[0] and out[4], which are 16 bytes apart."));
}

TEST(AccessCosts, AConflictNamesTheBankAndItsWorkItems) {
  EXPECT_THAT(told("if (l < 6) scratch[16 * l] = 1;"),
              ElementsAre("the store to scratch[16 * l] takes 3 passes for a request where 1 would "
                          "be enough. Work-items 0, 2 and 4 share bank 0."));
  EXPECT_THAT(told("atomic_inc(scratch + 3);"),
              ElementsAre("the atomic on scratch takes 32 passes for a request where 1 would be "
                          "enough. Work-items 0, 1, 2 and 29 more take turns on scratch[3]."));
}

TEST(AccessCosts, TheyAddUpToTheCostsOfTheLines) {
  const Outcome outcome = simulate(
      "for (uint s = 1; s < 9; s *= 2) { scratch[s * l] = twice(in, s * g) + twice(in, g);\n"
      "barrier(CLK_LOCAL_MEM_FENCE); }",
      cover(128, 64), 2048, "uint twice(global uint* p, uint i) { return 2 * p[i]; }");
  Counts sum{};
  for (const AccessCost& access : outcome.accesses) {
    add_counts(sum, access.counts);
  }
  EXPECT_EQ(outcome.accesses.size(), 2U);
  for (const Metric metric : {Metric::global_reads, Metric::sectors, Metric::bank_passes}) {
    EXPECT_EQ(sum.at(static_cast<std::size_t>(metric)), total(outcome.costs, metric));
  }
}

std::string scattering_answer() {
  return increment_answer(
      "uint j = n == 256 ? i % 32 * 8 + i / 32 : i;\n"
      "if (i < n) out[j] = in[j] + 1;\n"
      "local uint t[128]; if (i % 4 == 0) t[get_local_id(0) * 2] = 1;");
}

TEST(AccessCosts, AFindingNamesTheAccessThatWastes) {
  const Result result = check_increment(scattering_answer(), Pace::thrifty, deviceless_settings());
  EXPECT_THAT(
      result.findings.at(0).explanation,
      HasSubstr(
          "On line 2, the store to out[j] takes 32 sectors for a request where 4 would be enough."))
      << format_result(result);
}

class WarpDrawings : public testing::Test {
  void SetUp() override { require_browser(); }
};

TEST_F(WarpDrawings, ShowSectorsBanksAndIdleLanesAndTakeTheKeyboardsFocus) {
  const Exercise exercise = increment_exercise();
  const Source source = make_source("answer.cl", scattering_answer(), {});
  auto seen = browse(explanation_page(Checker(deviceless_settings()).explain(exercise, source)), R"(
      seen.sectors = '' + matches('#warps .wasteful')[0].querySelectorAll('.sector').length;
      seen.waiting = all('#warps .late text');
      seen.active = all('#warps .parting .lane:not(.idle) text');
      const closed = matches('#warps details:not([open])')[0];
      closed.querySelector('summary').focus();
      document.activeElement.click();
      seen.opened = '' + closed.open;)");
  EXPECT_EQ(seen["sectors"], "32");
  EXPECT_EQ(seen["waiting"], "16 20 24 28");
  EXPECT_EQ(seen["active"], "0 4 8 12 16 20 24 28");
  EXPECT_EQ(seen["opened"], "true");
}

}  // namespace
}  // namespace gpulab::test::warps
