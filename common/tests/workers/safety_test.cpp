#include <fmt/core.h>
#include <gmock/gmock.h>

#include <fmt/core.h>
#include "judge/fault_wording.hpp"
#include "tests/support/kernels.hpp"

namespace gpulab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Safety, RaceNamesTheCellAndBothLines) {
  EXPECT_THAT(faults("scratch[l] = in[g];\n out[g] = scratch[3 - l];"),
              ElementsAre("data race on scratch[3] @ 1 2"));
  EXPECT_THAT(faults("scratch[l] = in[g]; barrier(CLK_LOCAL_MEM_FENCE);\n out[g] = scratch[3 - "
                     "l];\n scratch[l] = 9;"),
              ElementsAre("data race on scratch[0] @ 2 3"));
  EXPECT_THAT(faults("local uint tile[2][2]; tile[l / 2][l % 2] = l;\n out[g] = tile[1][0];"),
              ElementsAre("data race on tile[1][0] @ 1 2"));
}

TEST(Safety, AWrongFenceFlagIsNamed) {
  EXPECT_THAT(
      explanation(
          "scratch[l] = 1 + l;\n barrier(CLK_GLOBAL_MEM_FENCE);\n out[g] = scratch[3 - l];"),
      HasSubstr("line 2 lies between the two, but without CLK_LOCAL_MEM_FENCE"));
  EXPECT_THAT(explanation("in[g] = 9;\n barrier(CLK_LOCAL_MEM_FENCE);\n out[g] = in[g ^ 1];"),
              HasSubstr("without CLK_GLOBAL_MEM_FENCE"));
}

TEST(Safety, NoBarrierOrdersTwoGroupsInAnyDimension) {
  const auto pair = [](const char* writer, const char* reader) {
    return fmt::format(
        "size_t y = get_global_id(1), z = get_global_id(2); if ({}) in[0] = 7;"
        "barrier(CLK_GLOBAL_MEM_FENCE); if ({}) out[0] = in[0];",
        writer, reader);
  };
  Range flat = cover_3d({16, 16, 1}, {8, 8, 1});
  flat.dimensions = 2;
  const auto across = HasSubstr("no barrier orders two groups");
  EXPECT_THAT(explanation(pair("g == 0", "g == 7")), across);
  // Divided by the group's size, the two linear ids give the same number.
  EXPECT_THAT(explanation(pair("g == 0 && y == 4", "g == 8 && y == 0"), flat), across);
  EXPECT_THAT(
      explanation(pair("g + y + z == 0", "g == 2 && y + z == 0"), cover_3d({4, 4, 4}, {2, 2, 2})),
      across);
  EXPECT_THAT(faults(pair("g == 0 && y == 7", "g == 7 && y == 0"), flat), IsEmpty());
}

TEST(Safety, AtomicsRaceOnlyWithPlainAccesses) {
  EXPECT_THAT(faults("atomic_inc(in);"), IsEmpty());
  EXPECT_THAT(faults("if (g == 0) in[0] = 0; barrier(CLK_GLOBAL_MEM_FENCE);\n atomic_inc(in);"),
              ElementsAre("data race on in[0] @ 1 2"));
  EXPECT_THAT(faults("atomic_inc(in);\n out[g] = in[0];"), ElementsAre("data race on in[0] @ 1 2"));
}

TEST(Safety, AnAtomicStoreDoesNotExcuseAPlainRead) {
  EXPECT_THAT(faults("atomic_xchg(in, in[0] + 1);"), ElementsAre("data race on in[0] @ 1 1"));
  EXPECT_THAT(faults("atomic_max(in, in[0] + 1);"), ElementsAre("data race on in[0] @ 1 1"));
}

TEST(Safety, SoundSharingIsNoRace) {
  for (const char* body : {
           "scratch[l] = in[g]; barrier(CLK_LOCAL_MEM_FENCE); if (l < 2) scratch[l] += scratch[l + "
           "2];",
           "((global uchar*)out)[g] = g;",
           "global uint2* v = (global uint2*)in; if (g == 0) v[0].x = 9; if (g == 1) out[0] = "
           "v[0].y;",
           "uint old = in[0], seen; do { seen = old; old = atomic_cmpxchg(in, seen, seen + 1); } "
           "while (old != seen);",
           "if (g > in[0]) atomic_max(in, g);",
           // The last group to finish reads what the others published.
           "if (l == 0) { out[g] = 1; mem_fence(CLK_GLOBAL_MEM_FENCE); if (atomic_inc(in) == 1) "
           "out[1] = out[0] + out[4]; }",
       }) {
    EXPECT_THAT(faults(body), IsEmpty()) << body;
  }
}

TEST(Safety, StoringOneValueTogetherIsOnlyNoted) {
  const Outcome outcome = simulate("scratch[0] = 5; out[g] = scratch[0];", cover(8, 4), 8);
  ASSERT_EQ(outcome.faults.size(), 1U);
  EXPECT_EQ(word_fault(outcome.faults[0], cover(8, 4)).severity, Severity::note);
}

TEST(Safety, StrayAccessesNameTheArrayAndIndex) {
  EXPECT_THAT(faults("\n out[g] = in[g + 1] * 0;"),
              ElementsAre("out-of-bounds read of in[8]: in has 8 cells @ 2"));
  EXPECT_THAT(faults("uint unused = in[g - 1];"),
              ElementsAre("out-of-bounds read of in[-1]: in has 8 cells @ 1"));
  EXPECT_THAT(faults("if (g == 0) out[1000] = 1;"),
              ElementsAre("out-of-bounds write of out[1000]: out has 8 cells @ 1"));
  EXPECT_THAT(faults("local uint few[3]; few[l] = 1;"),
              ElementsAre("out-of-bounds write of few[3]: few has 3 cells @ 1"));
  EXPECT_THAT(faults("uint own[2] = {1, 2}; out[g] = own[(uint)l - 1];").at(0),
              HasSubstr("own[4294967295]"));
  EXPECT_THAT(faults("out[g] = table[l];", cover(8, 4), 8, "constant uint table[3] = {1, 2, 3};"),
              ElementsAre("out-of-bounds read of table[3]: table has 3 cells @ 1"));
  EXPECT_THAT(faults("if (g == 0) out[0] = vload4(0, in + 6).x;"),
              ElementsAre("out-of-bounds read of in[8]: in has 8 cells @ 1"));
  EXPECT_THAT(faults("global uint* none = 0; out[g] = *none;"),
              ElementsAre("read far outside every buffer @ 1"));
  EXPECT_THAT(faults("uint4 v = *(global uint4*)(in + 1); out[g] = v.x + v.y;"),
              ElementsAre("misaligned access at in[1] @ 1"));
}

TEST(Safety, EveryFormOfDivergentBarrierIsFound) {
  const std::string title = "not every work-item of the group reaches this barrier @ ";
  EXPECT_THAT(faults("if (l == 3) return;\n barrier(CLK_LOCAL_MEM_FENCE);"),
              ElementsAre(title + "1 2"));
  EXPECT_THAT(
      faults("if (l < 2)\n barrier(CLK_LOCAL_MEM_FENCE);\n else barrier(CLK_LOCAL_MEM_FENCE);"),
      ElementsAre(title + "1 3 2"));
  EXPECT_THAT(faults("for (size_t i = 0; i <= l; ++i)\n barrier(CLK_LOCAL_MEM_FENCE);"),
              ElementsAre(title + "1 2"));
  EXPECT_THAT(faults("if (l < 2) meet(); else meet();", cover(8, 4), 8,
                     "void meet() { barrier(CLK_LOCAL_MEM_FENCE); }"),
              ElementsAre(title + "1 1 1"));
  EXPECT_THAT(faults("if (g >= 4) return; barrier(CLK_LOCAL_MEM_FENCE);"), IsEmpty());
}

TEST(Safety, AnUnsetValueIsTracedFromItsReadToItsUse) {
  EXPECT_THAT(faults("uint sum;\n sum += in[g];\n out[g] = sum;"),
              ElementsAre("sum is read before it is set @ 2 3"));
  EXPECT_THAT(faults("uint v; if (l < 3) v = in[g];\n out[g] = v;"),
              ElementsAre("v is read before it is set @ 2"));
  EXPECT_THAT(faults("out[g] += 1;"), ElementsAre("out[0] is read before it is set @ 1"));
  EXPECT_THAT(
      faults(
          "scratch[l] = scratch[l + 4] + 1; barrier(CLK_LOCAL_MEM_FENCE);\n out[g] = scratch[0];"),
      ElementsAre("scratch[4] is read before it is set @ 1 2"));
  EXPECT_THAT(
      faults("atomic_inc(scratch); barrier(CLK_LOCAL_MEM_FENCE);\n atomic_add(in, scratch[0]);"),
      ElementsAre("scratch[0] is read before it is set @ 1 2"));
  EXPECT_THAT(faults("out[g] = 0; if (scratch[l] > 5) out[g] = 1;"),
              ElementsAre("scratch[0] is read before it is set @ 1"));
  EXPECT_THAT(faults("uint4 v; v.x = 1;\n out[g] = v.y;"),
              ElementsAre("v is read before it is set @ 2"));
  EXPECT_THAT(
      faults("out[g] = pick(l);", cover(8, 4), 8, "uint pick(uint x) { if (x < 2) return 1; }"),
      ElementsAre("a function ends without returning a value @ 1"));
}

TEST(Safety, AnUnsetValueThatChangesNothingIsLeftAlone) {
  for (const char* body : {
           "if (l < 2) scratch[l] = 1; barrier(CLK_LOCAL_MEM_FENCE); uint v = scratch[l] + 1; if "
           "(l < 2) out[g] = v;",
           "uint v; if (l < 2) v = 1; out[g] = l < 2 ? v : 0;",
           "uint v = scratch[l]; if (v > 3) v = 3; if (g > 99) out[g] = v;",
           "out[g] = scratch[l] & 0;",
           "uint4 v; v.x = 1; v.z = 2; out[g] = (v + v).z + v.zx.y;",
           "out[g] = select(1u, scratch[l], g > 99);",
           "struct { uchar tag; uint value; } a, b; a.tag = 1; a.value = 2; b = a; out[g] = "
           "b.value;",
       }) {
    EXPECT_THAT(faults(body), IsEmpty()) << body;
  }
}

TEST(Safety, SoundCodeThatIsEasilyAccusedIsNot) {
  for (const char* body : {
           "uint x = in[g]; out[g] = (x && !(x & (x - 1))) + (x > 3 ? x - 3 : 0);",
           "uint w = in[3]; out[g] = g / w + g % w;",
           "float4 p = (float4)(g, 1, 2, 3); float3 s = 0; for (int i = 0; i < 3; ++i) s += p.xyz; "
           "out[g] = s.z;",
           "global uint2* v = (global uint2*)out; if (g < 4) { v[g].x = 1; v[g].y = 2; }",
           "if (g < 2) ((global float3*)out)[g] = (float3)(1, 2, 3);",
           "local uint t[2][2]; t[l / 2][l % 2] = l; barrier(3); out[g] = t[l % 2][l / 2];",
           "float a, c, m; int e; float r = fract(1.5f, &a) + sincos(1.0f, &c) + frexp(3.0f, &e) + "
           "modf(2.5f, &m); out[g] = r + a + c + e + m;",
           "event_t e = async_work_group_strided_copy(scratch, in, 4, 2, 0); wait_group_events(1, "
           "&e); out[g] = scratch[l];",
           "uint zeros[5] = {0}, some[3] = {4, 5, 6}; out[g] = zeros[l] + some[l % 3];",
       }) {
    EXPECT_THAT(faults(body), IsEmpty()) << body;
  }
}

TEST(Safety, LanesOfOneWarpRaceAsAnyWorkItemsDo) {
  EXPECT_THAT(faults("scratch[l] = l;\n out[g] = scratch[l ^ 1];", cover(32, 32), 32),
              ElementsAre("data race on scratch[1] @ 1 2"));
  // The first lane stores what was there, and the second does not.
  EXPECT_THAT(faults("if (g < 2) in[0] = g;"), ElementsAre("data race on in[0] @ 1 1"));
}

TEST(Safety, ASwizzleTouchesOnlyItsComponents) {
  const std::string vectors = "global uint4* v = (global uint4*)in;";
  EXPECT_THAT(faults(vectors + "if (g == 0) v->xz = 9; if (g == 1) v->w = v->y; if (g == 2) "
                               "v[1].hi = 7; if (g == 3) out[0] = v[1].lo.y;"),
              IsEmpty());
  EXPECT_THAT(faults(vectors + "if (g == 0) v->xz = 9;\n if (g == 1) out[0] = v->z;"),
              ElementsAre("data race on in[2] @ 1 2"));
}

TEST(Safety, ABarrierMustBeMetInTheSameRound) {
  const std::string title = "the work-items of a group reach this barrier in different rounds @ ";
  EXPECT_THAT(faults("for (uint r = 0; r < 2; ++r)\n if (l % 2 == r)\n barrier(3);"),
              ElementsAre(title + "2 3"));
  // Whole warps, and the outer loop of two.
  EXPECT_THAT(
      faults("for (uint r = 0; r < 2; ++r)\n if (l / 32 == r) for (int s = 0; s < 2; ++s)\n "
             "barrier(3);",
             cover(64, 64)),
      ElementsAre(title + "2 3"));
  EXPECT_THAT(faults("for (uint r = 0; r < 4; ++r) { for (uint s = 0; s < l; ++s) {} if (r % 2) "
                     "continue; barrier(3); }"),
              IsEmpty());
}

TEST(Safety, ADivergentBarrierBlamesTheBranchWhereTheWaysParted) {
  const std::string title = "not every work-item of the group reaches this barrier @ ";
  EXPECT_THAT(faults("if (l < 2)\n barrier(3);\n if (l == 0) out[g] = 1;"),
              ElementsAre(title + "1 2"));
  // The first branch parts them too, but they meet again.
  EXPECT_THAT(
      faults("if (l > 0) { if (g > 99) barrier(3); }\n if (l < 2)\n if (g < 99)\n barrier(3);"),
      ElementsAre(title + "2 4"));
}

TEST(Safety, AnIndexThatLeavesItsRowIsNamedAsItWasWritten) {
  EXPECT_THAT(faults("local uint t[3][3];\n t[1][l] = 1;"),
              ElementsAre("an index is outside its row in t[1][3]: the row has 3 cells @ 2"));
  EXPECT_THAT(faults("local uint t[3][3];\n t[2][l] = 1;"),
              ElementsAre("out-of-bounds write of t[2][3]: t has 3 by 3 cells @ 2"));
  EXPECT_THAT(faults("uint c[2][2][2]; c[0][1][(int)l - 1] = 1;"),
              ElementsAre("an index is outside its row in c[0][1][-1]: the row has 2 cells @ 1"));
  EXPECT_THAT(faults("struct { uint id, few[2], more[4]; } s[2]; s[1].few[l] = 1;"),
              ElementsAre("an index is outside its row in s[1].few[2]: the row has 2 cells @ 1"));
  EXPECT_THAT(faults("((global struct { uint a[2], b[6]; }*)out)->a[g] = 1;"),
              ElementsAre(HasSubstr("an index is outside its row in out[")));
}

TEST(Safety, AFlatPointerMayCountAcrossRows) {
  for (const char* pointer : {"(local uint*)t", "&t[0][0]", "t[0]"}) {
    EXPECT_THAT(faults(fmt::format("local uint t[2][2]; local uint* p = {}; p[l] = l;", pointer)),
                IsEmpty())
        << pointer;
  }
  EXPECT_THAT(faults("uint t[2][2]; vstore4(1, 0, &t[0][0]); out[g] = t[1][1];"), IsEmpty());
}

TEST(Safety, AnUnsetValueThatDecidesAnAssignmentTaintsOnlyThat) {
  EXPECT_THAT(faults("uint v = 1;\n if (scratch[l] > 3) v = 2;\n out[g] = v;"),
              ElementsAre("scratch[0] is read before it is set @ 2 3"));
  EXPECT_THAT(faults("uint v[2] = {1, 1};\n if (scratch[l] > 3) v[l % 2] = 2;\n out[g] = v[0];"),
              ElementsAre("scratch[0] is read before it is set @ 2 3"));
  EXPECT_THAT(faults("uint v = 1; if (scratch[l] > 3) v = 2; out[g] = g > 99 ? v : 7;"), IsEmpty());
  EXPECT_THAT(faults("uint v[2] = {1, 1}; if (scratch[l] > 3) v[l % 2] = 2; for (int k = 0; k < 2; "
                     "++k) if (g > 99) out[k] = v[k];"),
              IsEmpty());
}

}  // namespace
}  // namespace gpulab::test
