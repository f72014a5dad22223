#include <fmt/core.h>
#include <gmock/gmock.h>

#include <numeric>

#include "base/text/text.hpp"
#include "course/source/signature.hpp"
#include "report/trace/item_steps.hpp"
#include "report/trace/wording.hpp"
#include "tests/support/kernels.hpp"

namespace gpulab::test::journals {
namespace {

using testing::ElementsAre;
using testing::IsSupersetOf;

/// Runs a kernel like the one of `simulate` in groups of 4. `in` holds 10, 11, 12 ...
Outcome followed_run(const std::string& body, Following following, const std::string& helpers = {},
                     uint cells = 8) {
  const std::string signature =
      "kernel void k(global uint* in, global uint* out, local uint* scratch)";
  std::vector<uint> values(cells);
  std::iota(values.begin(), values.end(), 10);
  Trial trial({}, Random(0));
  trial.launch("k", cover(cells, 4),
               {trial.updated(values), trial.output<uint>(cells), local_array<uint>(4)});
  following.wanted = true;
  const Job job{fmt::format("{}{} {{ size_t g = get_global_id(0), l = get_local_id(0);\n{} }}",
                            helpers, signature, body),
                {parse_signature(signature)},
                {{.plan = trial.plan(), .traced = true, .following = following}}};
  Observation seen = run_on_simulator(job, WorkerLimits{}.simulator);
  if (seen.outcomes.empty()) {
    throw std::runtime_error(seen.reason + (seen.build ? seen.build->log : ""));
  }
  return std::move(seen.outcomes.at(0));
}

/// Those of work-item 1, without the ids that it starts with and without its end.
std::vector<std::string> moments(const std::string& body, const std::string& helpers = {}) {
  std::vector<std::string> texts;
  const Outcome outcome = followed_run(body, {.items = {{0, 0, 1, 200}}}, helpers);
  for (const Moment& moment : outcome.journal.moments) {
    const std::string trouble = trouble_text(moment.flaw, moment.races);
    texts.push_back(moment_text(moment) + (trouble.empty() ? "" : " [" + trouble + "]"));
  }
  return {texts.begin() + 2, texts.end() - 1};
}

/// "out[1](scratch[2](in[2]))", with a # before what only picks a cell.
std::string tree_of(const std::vector<Link>& links, std::size_t link = 0) {
  std::vector<std::string> uses;
  for (const Use& use : links.at(link).uses) {
    uses.push_back((use.as_index ? "#" : "") + tree_of(links, use.link));
  }
  return links[link].cell + (uses.empty() ? "" : "(" + join(uses, " ") + ")");
}

std::string origin(const std::string& body, const std::string& helpers = {}) {
  return tree_of(followed_run(body, {.buffer = 1, .offset = 4}, helpers).journal.links);
}

TEST(Journal, ShowsEachVariableInItsOwnType) {
  EXPECT_THAT(
      moments("int a = -3; uchar b = 200; char c = b; float d = 0.1f; long e = -(1L << 40);"
              "float3 v = (float3)(1, 2, 3); v.y = 7; bool t = g; global uint* p = in + g;"
              "uint same = g; a += 1;"),
      ElementsAre("a = -3", "b = 200", "c = -56", "d = 0.1", "e = -1099511627776", "v = (1, 2, 3)",
                  "v = (1, 7, 3)", "t = 1", "p = &in[1]", "same = 1", "a = -2"));
}

TEST(Journal, NamesCellsMembersAndComponents) {
  EXPECT_THAT(
      moments("local Pair pairs[4]; local float4 quads[4]; local int tile[4][3];"
              "Pair own; own.key = -1; own.weight = 0.5f; pairs[l] = own;"
              "pairs[l].weight = 2; quads[l].z = 3; tile[l][2] = -4; uint4 v = vload4(1, in);",
              "typedef struct { int key; float weight; } Pair;"),
      ElementsAre("own.key = -1", "own.weight = 0.5", "writes pairs[1] = {key = -1, weight = 0.5}",
                  "writes pairs[1].weight = 2", "writes quads[1].z = 3", "writes tile[1][2] = -4",
                  "reads in[4..7] = (14, 15, 16, 17)", "v = (14, 15, 16, 17)"));
}

TEST(Journal, TellsAConditionAsTheSourceHasIt) {
  EXPECT_THAT(
      moments("if (!(g > 5)) out[g] = 1; if (g == 1 && l == 2) out[g] = 2;"
              "int i = 0; do { ++i; } while (i < 2);"),
      ElementsAre("the condition is true", "writes out[1] = 1", "the condition is false", "i = 0",
                  "i = 1", "the condition is true", "i = 2", "the condition is false"));
}

TEST(Journal, GoesIntoHelpers) {
  EXPECT_THAT(moments("out[g] = twice(sign_of(-2));",
                      "int twice(int x) { return 2 * x; }"
                      "int sign_of(int x) { if (x < 0) return -1; return 1; }"),
              ElementsAre("x = -2", "the condition is true", "sign_of returns -1", "x = -1",
                          "twice returns -2", "writes out[1] = 4294967294"));
}

TEST(Journal, MarksWhatIsWrong) {
  EXPECT_THAT(moments("uint u; uint a = in[g + 8]; out[g] = u; uint q = 1 / a;"
                      "scratch[l] = 5; a = scratch[(l + 1) % 4];"),
              IsSupersetOf({"reads in[9] [out of bounds]", "writes out[1] = 0 [unset value]",
                            "q = 0 [undefined value]", "writes scratch[1] = 5 [data race]",
                            "reads scratch[2] = 5 [data race]"}));
}

TEST(Journal, GivesEachAtomicItsOwnTurn) {
  EXPECT_THAT(moments("atomic_add(in, 5);"), ElementsAre("updates in[0] from 15 to 20"));
}

TEST(Journal, KeepsBothEndsOfALongLoop) {
  const Outcome outcome =
      followed_run("uint sum = 0; for (uint i = 0; i < 5000; ++i) sum += i; out[g] = sum;",
                   {.items = {{0, 0, 1, 20}}});
  const std::vector<Moment>& kept = outcome.journal.moments;
  ASSERT_EQ(kept.size(), 20);
  EXPECT_EQ(kept[10].skipped, 4 + 3 * 5000 + 3 - 20);
  EXPECT_EQ(moment_text(kept[18]), "writes out[1] = 12497500");
  EXPECT_EQ(kept[17].rounds.at(0).number, 5001);
}

TEST(Journal, FollowsAValueThroughLocalMemoryAndOtherWorkItems) {
  const std::vector<Link> links =
      followed_run(
          "scratch[l] = in[g] * 2; barrier(CLK_LOCAL_MEM_FENCE);\nout[g] = scratch[3 - l] + in[0];",
          {.buffer = 1, .offset = 20})
          .journal.links;
  EXPECT_EQ(tree_of(links), "out[5](scratch[2](in[6]) in[0])");
  EXPECT_EQ(links[0].value, "42");
  const Doer& writer = links[links[0].uses[0].link].by;
  EXPECT_EQ(std::tuple(writer.group, writer.item, writer.line, writer.barriers),
            std::tuple(1, 2, 2, 0));
}

TEST(Journal, FollowsOnlyWhatGoesIntoTheValue) {
  EXPECT_EQ(origin("uint a = in[0], b = in[1]; out[g] = g == 1 ? b : a;"), "out[1](in[1])");
  EXPECT_EQ(origin("uint own[2] = {in[2], in[3]}; out[g] = own[g % 2];"), "out[1](in[3])");
  EXPECT_EQ(origin("if (g == 0) vstore4(vload4(1, in) + 1, 0, out);"), "out[1](in[5])");
  EXPECT_EQ(origin("out[g] = in[in[g] - 8];"), "out[1](in[3] #in[1])");
  EXPECT_EQ(origin("out[g] = 7; out[g] = in[2];"), "out[1](in[2])");
  EXPECT_EQ(
      origin("local Pair p[4]; Pair own = {in[0], in[g]}; p[l] = own; own = p[l]; out[g] = own.b;",
             "typedef struct { uint a, b; } Pair;"),
      "out[1](p[1].b(in[1]))");
}

TEST(Journal, FollowsAnAsyncCopy) {
  const std::vector<Link> links =
      followed_run(
          "event_t e = async_work_group_copy(scratch, in + 2, 4, 0); wait_group_events(1, &e);"
          "out[g] = scratch[l];",
          {.buffer = 1, .offset = 4})
          .journal.links;
  EXPECT_EQ(tree_of(links), "out[1](scratch[1](in[3]))");
  EXPECT_TRUE(links.at(1).by.whole_group);
}

TEST(Journal, EndsAtStrayAndUnwrittenCells) {
  const std::vector<Link> links =
      followed_run("out[g] = in[g + 8] + scratch[l] + table[g % 2];", {.buffer = 1, .offset = 4},
                   "constant uint table[] = {1, 2};")
          .journal.links;
  ASSERT_EQ(tree_of(links), "out[1](in[9] scratch[1] table[1])");
  EXPECT_EQ(links[1].kind, Link::Kind::stray);
  EXPECT_EQ(links[2].kind, Link::Kind::never_written);
  EXPECT_EQ(links[3].kind, Link::Kind::constant);
  EXPECT_TRUE(
      followed_run("if (g != 1) out[g] = 1;", {.buffer = 1, .offset = 4}).journal.links.empty());
}

TEST(Journal, KeepsAnEarlyCellOfALongRunAndSaysWhatItForgot) {
  constexpr uint cells = 1'200'000;
  const std::string body = fmt::format("out[g] = g + 1 == {} ? out[0] : in[g];", cells);
  EXPECT_EQ(tree_of(followed_run(body, {.buffer = 1}, "", cells).journal.links), "out[0](in[0])");
  const Outcome last = followed_run(body, {.buffer = 1, .offset = 4 * (cells - 1)}, "", cells);
  EXPECT_EQ(last.journal.links.at(1).kind, Link::Kind::forgotten);
}

TEST(Journal, NotesWhatIsNewAtEachBarrier) {
  const Journal journal = followed_run(
                              "scratch[l] = g; out[g] = 1; barrier(CLK_LOCAL_MEM_FENCE);\n"
                              "if (l == 2) { scratch[0] = 9; out[g] = 2; }",
                              {.items = {{0, 1, every_item, 20}}})
                              .journal;
  std::vector<std::string> changes;
  for (const Snapshot& snapshot : journal.snapshots) {
    for (const Change& change : snapshot.changes) {
      changes.push_back(fmt::format("{}:{}[{}]={}{}", snapshot.line,
                                    journal.arrays[change.array].name, change.cell, change.value,
                                    change.lasts ? "!" : ""));
    }
  }
  EXPECT_EQ(join(changes, " "),
            "2:out[4]=1! 2:out[5]=1! 2:out[6]=1 2:out[7]=1! 2:scratch[0]=4 2:scratch[1]=5 "
            "2:scratch[2]=6 2:scratch[3]=7 0:out[6]=2! 0:scratch[0]=9");
  EXPECT_EQ(steps_by_item(journal).size(), 4);
}

}  // namespace
}  // namespace gpulab::test::journals
