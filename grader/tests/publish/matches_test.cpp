#include <fmt/core.h>
#include <gmock/gmock.h>

#include <regex>

#include "base/os/scratch.hpp"
#include "base/text/text.hpp"
#include "grader/publish/report/sections.hpp"
#include "tests/support/browser.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test::copying {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// A synthetic answer to reduce_sum that is like none of the kit's.
constexpr const char* own_sum = R"(
kernel void reduce_sum(global const uint* in, uint n, global uint* partial, local uint* scratch) {
  uint me = get_local_id(0);
  uint size = get_local_size(0);
  uint where = get_group_id(0) * size + me;
  scratch[me] = select(0u, in[min(where, n - 1)], where < n);
  for (uint step = 1; step != size; step <<= 1) {
    barrier(CLK_LOCAL_MEM_FENCE);
    uint left = 2 * step * me;
    if (left + step < size) { scratch[left] = scratch[left + step] + scratch[left]; }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (me + 1 == size) { partial[where / size] = scratch[0]; }
})";

/// With other names, comments, spacing, qualifiers and types.
std::string disguised(std::string text, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    const std::regex word(fmt::format(R"(\b{}\b)", name));
    text = std::regex_replace(text, word, "my_$&");
  }
  for (const auto& [from, to] : {std::pair{"global ", "__global "},
                                 {"const ", ""},
                                 {"uint ", "unsigned int "},
                                 {";\n", " ; /* mine */\n\n"}}) {
    text = replace_all(text, from, to);
  }
  return text;
}

/// Statements that differ for each seed.
std::string filler(std::uint64_t seed, int statements) {
  Random random(seed);
  std::string text;
  for (int count = 0; count < statements; ++count) {
    const std::uint32_t factor = random.bits();
    text += fmt::format("x = x * {} + {};\n", factor, random.bits());
  }
  return text;
}

class Copying : public testing::Test {
 protected:
  void hand_in(const std::string& id, const std::string& exercise, const std::string& text) {
    Submission& submission = intake_.submissions.emplace_back();
    submission.id = id;
    submission.answers[exercise].bytes = [text] { return text; };
    students_.push_back({id, id, {}});
  }

  [[nodiscard]] std::string kit_file(const std::string& path) const {
    return os::read_file(course_.root() / path);
  }

  [[nodiscard]] Similarities compare() const {
    return find_similarities(course_, selection_, intake_.submissions);
  }

  /// In their order, as "likeness: ids".
  [[nodiscard]] std::vector<std::string> matches() const {
    std::vector<std::string> lines;
    for (const Match& match : compare().matches) {
      lines.push_back(likeness_in_words(match) + ":");
      for (const std::size_t student : match.students) {
        lines.back() += " " + intake_.submissions[student].id;
      }
    }
    return lines;
  }

  [[nodiscard]] Markup section() const {
    return similar_section({course_, selection_, intake_, {"a device"}, students_, compare()});
  }

  Course course_ = Course::built_in();
  Selection selection_ = course_.select({"vector_add", "reduce_sum", "host_first_launch"});
  Intake intake_;
  std::vector<StudentResults> students_;
};

TEST_F(Copying, NamesCommentsAndSpacingHideNothing) {
  hand_in("author", "reduce_sum", own_sum);
  hand_in("copier", "reduce_sum", disguised(own_sum, {"me", "size", "step", "scratch", "in"}));
  EXPECT_THAT(matches(), ElementsAre("100% alike: author copier"));
  EXPECT_THAT(compare().identical, IsEmpty());
}

TEST_F(Copying, MovedAndAddedCodeHidesLittle) {
  const std::string first = "  uint me = get_local_id(0);\n";
  const std::string second = "  uint size = get_local_size(0);\n";
  hand_in("author", "reduce_sum", own_sum);
  hand_in("copier", "reduce_sum",
          replace_all(own_sum, first + second, second + first + filler(1, 50)));
  EXPECT_THAT(matches(), ElementsAre(testing::MatchesRegex("[89].% alike: author copier")));
}

TEST_F(Copying, ASolutionOrARightVariantIsNamedOnceWithAllWhoFollowIt) {
  const std::string solution = "solutions/07-reduce/reduce_sum.cl";
  const std::string variant = "solutions/07-reduce/right/reduce_sum.mirrored.cl";
  const std::string host = "solutions/10-host/host_first_launch.cpp";
  hand_in("a", "reduce_sum", kit_file(solution));
  hand_in("b", "reduce_sum", disguised(kit_file(solution), {"item", "stride"}) + filler(1, 5));
  hand_in("c", "reduce_sum", disguised(kit_file(variant), {"item", "live"}));
  hand_in("d", "host_first_launch", disguised(kit_file(host), {"queue", "round_up", "bytes"}));
  hand_in("honest", "reduce_sum", own_sum);
  EXPECT_THAT(matches(), testing::UnorderedElementsAre(
                             "100% like " + solution + ": a b", "100% like " + variant + ": c",
                             AllOf(HasSubstr("% like " + host), testing::EndsWith(": d"))));
}

TEST_F(Copying, ASolutionThatEveryoneCopiedIsStillFound) {
  const std::string solution = kit_file("solutions/07-reduce/reduce_sum.cl");
  for (std::uint64_t student = 0; student < 200; ++student) {
    hand_in(std::to_string(student), "reduce_sum", solution + filler(student, 1));
  }
  const std::vector<Match> found = compare().matches;
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].students.size(), 200U);
}

TEST_F(Copying, ShortKernelsAndStubsAreNoMatch) {
  for (const char* id : {"a", "b"}) {
    hand_in(id, "vector_add", right_vector_add);
    hand_in(id, "vector_add", kit_file("solutions/00-first-steps/vector_add.cl"));
    hand_in(id, "reduce_sum", kit_file("labs/07-reduce/reduce_sum.cl"));
    hand_in(id, "reduce_sum", "int x;");
  }
  EXPECT_THAT(matches(), IsEmpty());
  EXPECT_THAT(section().str(), HasSubstr(no_matches));
}

TEST_F(Copying, AmongAThousandWhoFollowTheLectureOnlyTheTwoWithRareCodeMatch) {
  for (std::uint64_t student = 0; student < 998; ++student) {
    hand_in(std::to_string(student), "reduce_sum", own_sum + filler(student, 2));
  }
  hand_in("author", "reduce_sum", own_sum + filler(5000, 8));
  hand_in("copier", "reduce_sum", own_sum + filler(5000, 7) + filler(5001, 1));
  EXPECT_THAT(matches(), ElementsAre(testing::EndsWith("% alike: author copier")));
}

TEST_F(Copying, ALargeRingGivesNoMoreMatchesThanMembersAndTheHeaviestComeFirst) {
  constexpr std::size_t ring = 150;
  for (std::uint64_t student = 0; student < 1000; ++student) {
    hand_in(std::to_string(student), "reduce_sum",
            (student < ring ? filler(5000, 40) : "") + filler(student, 2));
  }
  hand_in("author", "vector_add", filler(6000, 40));
  hand_in("copier", "vector_add", filler(6000, 40));
  const std::vector<Match> found = compare().matches;
  ASSERT_FALSE(found.empty());
  EXPECT_THAT(found[0].students, ElementsAre(1000, 1001));
  EXPECT_LE(found.size(), ring + 1);
  std::set<std::size_t> listed;
  for (const Match& match : found) {
    listed.insert(match.students.begin(), match.students.end());
  }
  EXPECT_EQ(listed.size(), ring + 2);
  EXPECT_THAT(section().str(), HasSubstr("These are the first 100."));
}

TEST_F(Copying, TheListSaysWhenTheTreeHasNoSolutions) {
  hand_in("a", "reduce_sum", own_sum);
  hand_in("b", "reduce_sum", own_sum);
  const auto list_in = [&](const Course& course) {
    const os::ScratchFolder folder;
    const Selection selection = course.select({"reduce_sum"});
    write_similarity_folder(course, selection, intake_.submissions,
                            find_similarities(course, selection, intake_.submissions),
                            folder.path());
    return replace_all(os::read_file(folder.path() / "matches.txt"), "\n", " ");
  };
  const ScratchTree tree;
  EXPECT_THAT(list_in(course_),
              AllOf(HasSubstr("100% alike:   a   b "), Not(HasSubstr("no solu"))));
  EXPECT_THAT(list_in({tree.root(), built_in_definitions()}),
              AllOf(HasSubstr("100% alike:   a   b "), HasSubstr("no solution for 1 exercise")));
}

class CopyingInBrowser : public Copying {
 protected:
  void SetUp() override { require_browser(); }
};

TEST_F(CopyingInBrowser, EachIdIsTextOnAButtonForThatAnswer) {
  hand_in("other", "vector_add", right_vector_add);
  hand_in("<u>a", "reduce_sum", own_sum);
  hand_in("b", "reduce_sum", own_sum);
  auto seen = browse(html::page("Section", {"", ""}, section()), R"(
    seen.ids = all('#similar button');
    seen.places = all('#similar button', 'student') + ', ' + all('#similar button', 'exercise');)");
  EXPECT_EQ(seen["ids"], "<u>a b");
  EXPECT_EQ(seen["places"], "1 2, 1 1");
}

}  // namespace
}  // namespace gpulab::test::copying
