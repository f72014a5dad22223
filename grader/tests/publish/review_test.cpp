#include "grader/tests/support/term_office.hpp"
#include "tests/support/browser.hpp"

namespace gpulab::test::review_tests {
namespace {

using testing::HasSubstr;
using testing::Not;

class Reviewing : public TermOffice {
 protected:
  void SetUp() override { require_browser(); }

  /// Types an entry beside an answer, reloads the page, and returns the file that it saves.
  [[nodiscard]] std::string saved_by(const std::string& name, int student,
                                     const std::string& points, const std::string& comment) const {
    auto seen =
        browse(read("marks/report.html"),
               "const given = " + nlohmann::json{name, student, points, comment}.dump() + R"(;
      const type = (selector, text) => {
        const [input] = matches(selector);
        input.value = text;
        input.dispatchEvent(new Event('input', {bubbles: true}));
      };
      matches(`#attention [data-student="${given[1]}"]`)[0].click();
      if (sessionStorage.length === 0) {
        sessionStorage.setItem('reloaded', 'yes');
        type('dialog [name=points]', given[2]);
        type('dialog [name=comment]', given[3]);
        type('[name=by]', given[0]);
        location.reload();
      } else {
        seen.kept = matches('dialog [name=points]')[0].value;
        seen.file = decodeURIComponent(matches('a[download]')[0].href.split(',')[1]);
      })");
    EXPECT_EQ(seen["kept"], points);
    return seen["file"];
  }
};

TEST_F(Reviewing, TheQueueHasTheZerosThatAPersonShouldSee) {
  hand_in("a", broken);
  hand_in("b", replace_all(right, "uint n", "uint n, uint more"));
  hand_in("c", replace_all(right, "i < n", "i < n && i != 5"));
  hand_in("d", wrong);
  write("class/e/add.cl", "kernel void add() {}");
  grade();
  auto seen =
      browse(read("marks/report.html"), "seen.rows = all('#attention tr > :nth-child(-n + 2)');");
  EXPECT_EQ(seen["rows"], "no build a signature b near miss c hand-in e hand-in e empty e");
}

TEST_F(Reviewing, EntriesSurviveAReloadAndTheFilesOfTwoAssistantsAreGivenTogether) {
  hand_in("a", broken);
  hand_in("b", broken + "\n");
  grade();
  const std::string comment = "=A \"small\" slip, <u>only</u>; é";
  write("one.csv", saved_by("AB", 0, "7,5", comment));
  write("two.csv", saved_by("CD", 1, "+2", ""));
  EXPECT_THAT(read("one.csv"), HasSubstr("\"'=A "));
  const std::vector<std::string> both{"--adjust", "one.csv", "--adjust", "two.csv"};
  EXPECT_THAT(grade(both).output, Not(HasSubstr("has changed since")));
  EXPECT_EQ(column("score"), "a=7.5 b=2");
  EXPECT_EQ(results()["students"][0]["adjustments"][0]["comment"], comment);
  EXPECT_EQ(results()["students"][1]["adjustments"][0]["by"], "CD");

  // The file itself knows the answer, so that a fresh folder sees the change too.
  hand_in("b", wrong);
  EXPECT_THAT(grade(both, "class", "fresh").output, HasSubstr("b: the answer has changed since"));
}

}  // namespace
}  // namespace gpulab::test::review_tests
