#include "grader/tests/support/term_office.hpp"

namespace gpulab::test::totals_tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Totals : public TermOffice {
 protected:
  /// A negative score stands for none.
  void week(const std::string& folder, double possible,
            const std::vector<std::pair<std::string, double>>& scores) const {
    nlohmann::json students = nlohmann::json::array();
    for (const auto& [id, score] : scores) {
      students.push_back({{"id", id},
                          {"name", id},
                          {"score", score < 0 ? nlohmann::json() : nlohmann::json(score)},
                          {"max_score", possible},
                          {"exercises", nlohmann::json::array()}});
    }
    write(folder + "/results.json", nlohmann::json{{"format", 1}, {"students", students}}.dump());
  }
  os::ProcessResult totals(const std::string& term_file) const {
    write("term.toml", term_file);
    return run({"totals", "term.toml", "--out", "term"});
  }
  [[nodiscard]] std::string joined(const std::string& title) const {
    return column(title, "term/totals.csv");
  }

  const std::string three_weeks =
      "[[week]]\nfolder = \"w1\"\n[[week]]\nfolder = \"w2/\"\nweight = 2\n"
      "[[week]]\nfolder = \"w3\"\nname = \"Exam\"\nweight = 3\nmay_drop = false\n";
};

TEST_F(Totals, WeighsDropsAndGrades) {
  week("w1", 10, {{"a", 5}, {"b", 2}, {"c", 10}});
  week("w2", 40, {{"a", 20}, {"B", 40}});
  week("w3", 20, {{"a", 20}, {"b", 1}, {"c", 17}});
  const os::ProcessResult result =
      totals("drop_lowest = 1\n" + three_weeks + "[grades]\nF = 0\n\"A+\" = 88.75\nB = 43\n");
  EXPECT_EQ(result.code, 0);
  // a: (50 + 3 * 100) / 4. b: (2 * 100 + 3 * 5) / 5. c: (100 + 3 * 85) / 4.
  EXPECT_EQ(joined("percent"), "a=87.5 b=43 c=88.75");
  EXPECT_EQ(joined("grade"), "a=B b=B c=A+");
  EXPECT_EQ(joined("dropped"), "a=w2 b=w1 c=w2");
  EXPECT_THAT(result.output, HasSubstr("c: w2 has no row for this student, which counts as 0"));

  EXPECT_THAT(run({"totals", "w1", "w3", "--out", "term"}).output,
              HasSubstr("The earlier totals are kept in term/earlier/"));
  EXPECT_EQ(joined("percent"), "a=75 b=12.5 c=92.5");
}

TEST_F(Totals, AMarkThatIsNotKnownLeavesTheTotalOpen) {
  write("roster.csv", "id,canvas id\na,1\nb,2\nc,3\nd,4\n");
  week("w1", 10, {{"1", -1}, {"2", 10}, {"3", 10}, {"c", 0}, {"4", 10}});
  week("w2", 10, {{"a", 10}, {"guest", 10}, {"c", 10}, {"d", 10}});
  week("w3", 10, {{"a", 10}, {"b", 10}, {"c", 10}, {"d", 10}});
  const os::ProcessResult result = totals("roster = \"roster.csv\"\ndrop_lowest = 1\n" +
                                          three_weeks + "[grades]\n1 = 0\n5 = 85\n");
  EXPECT_EQ(result.code, 2);
  EXPECT_EQ(joined("percent"), "a=open b=open c=open d=100 guest=40");
  EXPECT_EQ(joined("grade"), "a= b= c= d=5 guest=1");
  EXPECT_THAT(result.output,
              AllOf(HasSubstr("a: w1 has no mark yet"), HasSubstr("the roster lacks: guest"),
                    HasSubstr("c: w1 has a second row"), HasSubstr("guest: nobody on the roster")));
}

TEST_F(Totals, AGroupsMarkReachesEachMemberInAWeekThatHadNoRoster) {
  write("roster.csv", "id,pair\na,p\nb,p\nc,\n");
  week("w1", 10, {{"b", 7}});
  EXPECT_EQ(totals("roster = \"roster.csv\"\n[[week]]\nfolder = \"w1\"\n").code, 0);
  EXPECT_EQ(joined("percent"), "a=70 b=70 c=0");
}

TEST_F(Totals, TextStaysText) {
  week("w1", 10, {{"=1+<u>", 10}});
  totals("[[week]]\nfolder = \"w1\"\nname = \"@<u>\"\n[grades]\n\"-<u>\" = 0\n");
  EXPECT_THAT(read("term/totals.html"), AllOf(HasSubstr("=1+&lt;u&gt;"), Not(HasSubstr("<u>"))));
  for (const CsvRow& row : parse_csv(read("term/totals.csv"), ',')) {
    for (const CsvCell& cell : row.cells) {
      EXPECT_NE(cell.text.find_first_of("=+-@"), 0U) << cell.text;
    }
  }
}

TEST_F(Totals, WhatIsAtFaultIsNamed) {
  week("w1", 10, {{"a", 10}});
  const std::string one = "[[week]]\nfolder = \"w1\"\n";
  for (const auto& [text, complaint] : std::vector<std::pair<std::string, std::string>>{
           {"", "needs a [[week]]"},
           {"[week]\nfolder = \"w1\"\n", "term.toml:1: a term file needs a [[week]]"},
           {one + "wieght = 2\n", "term.toml:3: [[week]] has no key \"wieght\""},
           {one + "weight = 0\n", "term.toml:3: weight takes a number"},
           {one + "[[week]]\nfolder = \"./w1/\"\n", "term.toml:3: ./w1/ is given twice"},
           {"drop_lowest = 1\n" + one, "term.toml:1: drop_lowest takes a number from 0 to 0"},
           {one + "[grades]\n5 = 85\n", "term.toml:3: the lowest grade must start at 0"},
           {one + "[grades]\n1 = 0\n2 = 0\n", "the grades 1 and 2 both start at 0"},
           {"[[week]]\nfolder = \"w9\"\n", "w9/results.json cannot be read"}}) {
    EXPECT_THAT(totals(text).errors, HasSubstr(complaint));
  }
  EXPECT_FALSE(has("term"));
  EXPECT_THAT(run({"totals", "w1", "--out", "w1"}).errors, HasSubstr("a folder of its own"));
}

}  // namespace
}  // namespace gpulab::test::totals_tests
