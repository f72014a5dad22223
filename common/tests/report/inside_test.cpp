#include <fmt/core.h>
#include <gmock/gmock.h>

#include "course/course.hpp"
#include "report/explain/page.hpp"
#include "tests/support/browser.hpp"
#include "tests/support/kernels.hpp"

namespace gpulab::test::insides {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

/// Scans four values, but its down-sweep assigns where it should add.
constexpr const char* faulty_scan = R"(
  uint l = get_local_id(0); // </template><img src=x onerror="seen.errors='ran'">
  scratch[2 * l] = in[2 * l]; scratch[2 * l + 1] = in[2 * l] + in[2 * l + 1];
  barrier(CLK_LOCAL_MEM_FENCE);
  uint before = l == 0 ? 0 : scratch[1];
  barrier(CLK_LOCAL_MEM_FENCE);
  uint left = scratch[2 * l];
  scratch[2 * l] = before; scratch[2 * l + 1] = left;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[2 * l] = scratch[2 * l]; out[2 * l + 1] = scratch[2 * l + 1];
)";

std::string page_of(const Exercise& exercise, const std::string& text,
                    const CaseChoice& choice = {}) {
  const Source source = make_source("answer.cl", text, {});
  return explanation_page(
      choice.is_made()
          ? Checker(deviceless_settings(), exercise, chosen_case(*kind_of(exercise), 1, choice))
                .explain(exercise, source)
          : Checker(deviceless_settings()).explain(exercise, source));
}

std::string scan_page() {
  const Course course = Course::built_in();
  const Exercise& scan = *course.find("scan_blelloch");
  return page_of(scan, fmt::format("{} {{{}}}\n", scan.kernels.front(), faulty_scan),
                 {"one-group-1", {"3,1,4,1"}});
}

constexpr const char* keyboard = R"(
    const press = (key) =>
      document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
    const where = () => all('.happenings h4');)";

class InsideInBrowser : public testing::Test {
 protected:
  void SetUp() override { require_browser(); }
};

TEST_F(InsideInBrowser, ShowsTheValuesAtEachBarrierAndMarksTheWrongOnes) {
  auto seen = browse(scan_page(), R"(
      seen.score = all('.total b');
      seen.sentence = all('.followed');
      seen.scratch = all('[data-values=scratch] tr + tr > *');
      seen.path = all('[data-values=scratch] .on-path');
      seen.results = all('.inside-pair [data-values=out] tr + tr > *');
      seen.wrong = all('.barrier-values .is-wrong');
      seen.origins = all('.origins th');
      seen.elements = `${matches('img').length}`;)");
  EXPECT_EQ(seen["score"], "No mark");
  EXPECT_EQ(seen["sentence"], "out[3] is 4. It should be 8. The value is computed from in[2].");
  EXPECT_EQ(seen["scratch"], "barrier 1, line 4 3 4 4 5 barrier 3, line 9 0 3 4 4");
  EXPECT_EQ(seen["path"], "4 4");
  EXPECT_EQ(seen["results"], "expected 0 3 4 8 actual 0 3 4 ✗ 4");
  EXPECT_EQ(seen["wrong"], "✗ 4");
  EXPECT_EQ(seen["origins"], "out[3] = 4 └ scratch[3] = 4   └ scratch[2] = 4     └ in[2] = 4");
  EXPECT_EQ(seen["elements"], "0");
}

TEST_F(InsideInBrowser, StepsForwardsAndBackByKeyboardAndByButton) {
  auto seen = browse(scan_page(), keyboard + std::string(R"(
      seen.start = where();
      matches('.stepper')[0].focus();
      press('ArrowLeft');
      press('ArrowLeft');
      seen.back = where();
      seen.line = all('.stepper [aria-current]');
      seen.events = all('.happenings li');
      seen.variables = all('.variables th, .variables td:first-of-type');
      seen.written = all('.is-now');
      press('Home');
      press('ArrowLeft');
      seen.first = where() + ' ' + all('.variables th');
      matches('[data-key=ArrowRight]')[0].click();
      seen.second = where() + ' ' + all('.variables .is-new th');
      press('End');
      press('ArrowRight');
      seen.last = all('.happenings li');
      choose('stepped-item', '0');
      seen.other = where();)"));
  EXPECT_EQ(seen["start"], "Work-item 1, step 10 of 11: line 10");
  EXPECT_EQ(seen["back"], "Work-item 1, step 8 of 11: line 8");
  EXPECT_EQ(seen["line"], "  scratch[2 * l] = before; scratch[2 * l + 1] = left;");
  EXPECT_EQ(seen["events"], "writes scratch[2] = 4 writes scratch[3] = 4");
  EXPECT_EQ(seen["variables"], "n 4 l 1 before 4 left 4");
  EXPECT_EQ(seen["written"], "4 4");
  EXPECT_EQ(seen["first"], "Work-item 1, step 1 of 11: line 1 n");
  EXPECT_EQ(seen["second"], "Work-item 1, step 2 of 11: line 2 l");
  EXPECT_EQ(seen["last"], "ends");
  EXPECT_THAT(seen["other"], StartsWith("Work-item 0, step 1 "));
}

TEST_F(InsideInBrowser, LeadsFromAValueToItsWriteWithOneTabStopForATable) {
  auto seen = browse(scan_page(), keyboard + std::string(R"(
      const stops = () => matches('[data-values=scratch] button').filter(({tabIndex}) => tabIndex === 0);
      stops()[0].focus();
      ['ArrowUp', 'ArrowLeft', 'ArrowRight', 'ArrowRight', 'ArrowDown', 'ArrowDown'].forEach(press);
      seen.cell = document.activeElement.ariaLabel;
      seen.stops = `${stops().length}`;
      document.activeElement.click();
      seen.write = where();
      ['ArrowLeft', 'ArrowLeft', 'ArrowLeft'].forEach(press);
      seen.read = all('.happenings li:has(button)');
      matches('.happenings button')[0].focus();
      document.activeElement.click();
      seen.writer = where();
      seen.focus = document.activeElement.className;)"));
  EXPECT_EQ(seen["cell"], "scratch[2] = 4: go to its write");
  EXPECT_EQ(seen["stops"], "1");
  EXPECT_EQ(seen["write"], "Work-item 1, step 8 of 11: line 8");
  EXPECT_EQ(seen["read"], "reads scratch[1] = 4 from work-item 0 on line 3");
  EXPECT_EQ(seen["writer"], "Work-item 0, step 3 of 11: line 3");
  EXPECT_EQ(seen["focus"], "stepper");
}

TEST_F(InsideInBrowser, DrawsTheFailingCaseThoughTheSampleIsRight) {
  auto seen =
      browse(page_of(increment_exercise(),
                     increment_answer("if (i < n && !(n == 19 && i == 17)) out[i] = in[i] + 1;")),
             R"(
      seen.lead = all('#inside h2, #inside .lead');
      seen.wrong = all('.is-wrong');
      seen.start = all('.happenings h4');
      seen.group = matches('[name=stepped-group]')[0].value;
      seen.drawn = all('#fault summary');
      seen.finding = all('.finding .faint');
      choose('stepped-group', 'group 0');
      seen.cells = all('.barrier-values th[scope=col]');)");
  EXPECT_THAT(seen["lead"],
              StartsWith("Inside the failing case This is the case ragged-2, with n = 19"));
  EXPECT_EQ(seen["wrong"], "✗ ?");
  EXPECT_THAT(seen["start"], StartsWith("Work-item 17, step 1"));
  EXPECT_EQ(seen["group"], "group 2");
  EXPECT_EQ(seen["drawn"], "increment n = 19 in groups of 8");
  EXPECT_THAT(seen["finding"], AllOf(HasSubstr("This is the case ragged-2."),
                                     HasSubstr("gpulab trace increment --case ragged-2")));
  EXPECT_EQ(seen["cells"], "0 1 2 3 4 5 6 7");
}

TEST_F(InsideInBrowser, SaysWhereARunWasStopped) {
  auto seen = browse(
      page_of(increment_exercise(), increment_answer("while (i >= n) {} out[i] = in[i] + 1;")),
      keyboard + std::string(R"(
      matches('.stepper')[0].focus();
      press('End');
      seen.end = all('.happenings .aside');)"));
  EXPECT_THAT(seen["end"], HasSubstr("The simulator stopped the run here."));
}

}  // namespace
}  // namespace gpulab::test::insides
