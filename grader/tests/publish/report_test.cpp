#include <fmt/core.h>
#include <gmock/gmock.h>

#include "base/text/text.hpp"
#include "grader/publish/report/class_report.hpp"
#include "tests/support/browser.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test::reporting {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// A class with made-up results, for vector_add and index_space.
class MadeUpClass : public testing::Test {
 protected:
  /// The student hands in `text` for vector_add, and nothing for the other.
  void enrol(const std::string& id, const std::string& text, double points = 10,
             std::vector<Finding> findings = {}) {
    Submission submission;
    submission.id = id;
    submission.name = id;
    submission.answers["vector_add"].bytes = [text] { return text; };
    submission.answers["vector_add"].shown_as = id + "/vector_add.cl";
    intake_.submissions.push_back(submission);

    std::vector<Result> results(2);
    results[0].name = "vector_add";
    results[0].status = points == 10 ? Status::passed : Status::partial;
    results[0].output = {points, 10};
    results[0].findings = std::move(findings);
    results[1].name = "index_space";
    results[1].status = Status::missing;
    results[1].output = {0, 10};
    students_.push_back({id, id, results});
  }

  [[nodiscard]] Similarities similarities() const {
    return find_similarities(course_, selection_, intake_.submissions);
  }

  [[nodiscard]] std::string page() const {
    std::string text;
    write_report({course_, selection_, intake_, {"a device"}, students_, similarities()},
                 [&](std::string_view part) { text += part; });
    return text;
  }

  ScratchTree tree_;
  Course course_{tree_.root(), built_in_definitions()};
  Selection selection_ = course_.select({"vector_add", "index_space"});
  Intake intake_;
  std::vector<StudentResults> students_;
};

using Similarity = MadeUpClass;

class ReportInBrowser : public MadeUpClass {
 protected:
  void SetUp() override { require_browser(); }
};

TEST_F(Similarity, OnlyCommentsAndSpacingAreSetAsideAndStubsAreNoAnswers) {
  const std::string stub = os::read_file(course_.stub_path(*selection_[0]));
  enrol("a", right_vector_add);
  enrol("renamed", replace_all(right_vector_add, "r[", "sum["));
  enrol("b", "\xEF\xBB\xBF/* mine */" + replace_all(right_vector_add, "\n", " // too\r\n\t"));
  for (const std::string& text : {stub, replace_all(stub, "TODO", ""), std::string("// later")}) {
    enrol("idle", text);
    enrol("idle too", text);
  }
  enrol("one word", "int ab;");
  enrol("two words", "int a b;");
  const std::vector<IdenticalAnswers> groups = similarities().identical;
  ASSERT_EQ(groups.size(), 1U);
  EXPECT_THAT(groups[0].students, ElementsAre(0, 2));
}

TEST_F(Similarity, TheFolderHasUtf8AnswersAndTheStubs) {
  const os::Path folder = tree_.root() / "similarity";
  enrol("a", "// \xF5\r\nint x;\r\n");
  enrol("b", std::string("\xFF\xFEi\0n\0t\0 \0x\0;\0", 14));
  enrol("idle", os::read_file(course_.stub_path(*selection_[0])));
  write_similarity_folder(course_, selection_, intake_.submissions, similarities(), folder);

  EXPECT_THAT(os::list_folder(folder / "answers"),
              ElementsAre(folder / "answers/a", folder / "answers/b"));
  EXPECT_EQ(os::read_file(folder / "answers/a/vector_add.cl"), "// ő\nint x;\n");
  EXPECT_THAT(os::read_file(folder / "answers/b/vector_add.cl"), StartsWith("int x;"));
  EXPECT_THAT(os::read_file(folder / "base/index_space.cl"), HasSubstr("TODO"));
  EXPECT_THAT(os::read_file(folder / "identical.txt"),
              AllOf(HasSubstr("alike by nature"), HasSubstr("\n  a\n  b\n")));
}

TEST_F(ReportInBrowser, AClassOf300IsSortedSearchedAndOpened) {
  const Finding race{Code::race, Severity::error, 4, "data race on r[0]", {{4, "writes", "r[i]"}}};
  const Finding stray{Code::out_of_bounds, Severity::error, 3, "a stray read"};
  const Finding doubt{Code::build_warning, Severity::warning, 1, "unused"};
  for (int number = 1; number <= 297; ++number) {
    enrol(fmt::format("s{}", number), fmt::format("{}int mark{};\n", right_vector_add, number),
          number % 3 == 0 ? 6 : 10,
          number % 3 == 0 ? std::vector{race, race, doubt} : std::vector{doubt});
  }
  enrol("Éva", right_vector_add, 2, {stray});
  enrol("twin", right_vector_add, 2, {stray});
  enrol("waiting", "int x;", 0, {{Code::not_checked, Severity::note, 0, "the device vanished"}});
  students_.back().results[0].status = Status::unchecked;
  intake_.submissions[0].doubts = {"two files differ"};
  intake_.remarks = {"s1: two files differ", "loose.cl is nobody's"};

  auto seen = browse(page(), R"(
    const ids = () => matches('#marks tbody tr:not([hidden]) th').map((cell) => cell.textContent);
    const sortBy = (column) => matches('#marks thead button')[column].click();
    seen.rows = `${ids().length}`;
    seen.sources = `${matches('.source').length}`;
    sortBy(2);
    seen.rising = ids().slice(0, 4).join(' ');
    sortBy(2);
    seen.falling = ids().slice(0, 3).join(' ');
    sortBy(0);
    seen.byId = ids().slice(8, 11).join(' ');
    const [search] = matches('#students input');
    search.value = 'EVA';
    search.dispatchEvent(new Event('input'));
    seen.found = ids().join(' ');
    seen.averages = all('#averages');
    seen.bins = all('.histogram b');
    seen.mistakes = all('.mistake b, .mistake h3');
    seen.attention = all('#attention td');
    seen.identical = all('#identical button');
    matches('.mistake button')[0].click();
    seen.opened = all('dialog[open] h2, dialog[open] .total b, dialog[open] #line-6 .code');
    seen.blamed = all('tr:has(.blame.error) th');
    matches('.tabs button')[1].click();
    seen.other = all('dialog h1, dialog .notice');)");
  EXPECT_EQ(seen["rows"], "300");
  EXPECT_EQ(seen["sources"], "0");
  EXPECT_EQ(seen["rising"], "waiting Éva twin s3");
  EXPECT_EQ(seen["falling"], "s1 s2 s4");
  EXPECT_EQ(seen["byId"], "s8 s9 s10");
  EXPECT_EQ(seen["found"], "Éva");
  EXPECT_EQ(
      seen["averages"],
      "Out of 20: median 10, mean 8.6, from 2 to 10. This leaves out 1 student with no total.");
  EXPECT_EQ(seen["bins"], "0 2 0 99 0 198 0 0 0 0");
  EXPECT_EQ(seen["mistakes"], "99 of 299 race in vector_add 2 of 299 out-of-bounds in vector_add");
  EXPECT_EQ(seen["attention"],
            "waiting vector_add: the device vanished s1 two files differ  loose.cl is nobody's");
  EXPECT_EQ(seen["identical"], "Éva twin");
  EXPECT_EQ(seen["opened"], "s3 6/10 int mark3;");
  EXPECT_EQ(seen["blamed"], "4");
  EXPECT_EQ(seen["other"], "index_space There is no file to show.");
}

TEST_F(ReportInBrowser, NamesMessagesAndSourcesStayText) {
  const std::string markup = "\"></script><!--<script><u id='x'>&amp;";
  const Finding finding{Code::build_error,     Severity::error, 1,      markup,
                        {{1, markup, markup}}, {markup},        markup, markup};
  enrol(markup, "int x; // " + markup, 0, {finding});
  enrol("b\xFF\x1B", "int x;");
  intake_.submissions[0].doubts = {markup};
  intake_.submissions[1].trouble = markup;
  intake_.remarks = {markup};

  auto seen = browse(page(), R"(
    matches('#marks tbody button')[0].click();
    seen.injected = `${matches('u').length}`;
    seen.name = all('dialog h2');
    seen.line = all('#line-1 .comment');
    seen.refusal = all('#attention .error td:last-child');
    seen.explanation = all('.mistake .faint');)");
  EXPECT_EQ(seen["injected"], "0");
  EXPECT_EQ(seen["name"], markup);
  EXPECT_THAT(seen["line"], HasSubstr(markup));
  EXPECT_EQ(seen["refusal"], markup);
  EXPECT_EQ(seen["explanation"], markup);
}

TEST_F(MadeUpClass, AHugeOrUnreadableFileDoesNotSpoilTheReport) {
  enrol("huge", "int x;\n" + std::string(900'000, 'y'));
  enrol("unreadable", "");
  intake_.submissions[1].answers["vector_add"].bytes = []() -> std::string {
    throw std::runtime_error("gone");
  };
  EXPECT_THAT(page(), AllOf(HasSubstr("(1 more line not shown)"), Not(HasSubstr("yyyy"))));
}

}  // namespace
}  // namespace gpulab::test::reporting
