#include <fmt/core.h>

#include "tests/support/kernels.hpp"

// Each expected figure is worked out by hand, in the comment beside it.

namespace gpulab::test {
namespace {

std::uint64_t on_line(const Costs& costs, int line, Metric metric) {
  return costs.at(line).at(static_cast<std::size_t>(metric));
}

Costs costs_of(const std::string& body, uint items = 64, const std::string& helpers = {}) {
  return simulate(body, cover(items, std::min(items, 256U)), 4096, helpers).costs;
}

TEST(CostModel, SectorsFollowTheSpreadOfAWarp) {
  const Costs costs = costs_of(
      "uint v = in[g];\n v += in[g + 1];\n v += in[2 * g];\n v += in[8 * g];\n v += in[0];\n v += "
      "vload4(g, in).x;");
  EXPECT_EQ(on_line(costs, 1, Metric::sectors), 8U);   // 2 warps of 128 bytes
  EXPECT_EQ(on_line(costs, 2, Metric::sectors), 10U);  // each reaches into a fifth sector
  EXPECT_EQ(on_line(costs, 3, Metric::sectors), 16U);  // half of each sector is used
  EXPECT_EQ(on_line(costs, 4, Metric::sectors), 64U);  // a sector for each item
  EXPECT_EQ(on_line(costs, 5, Metric::sectors), 2U);   // a sector for each warp
  EXPECT_EQ(on_line(costs, 6, Metric::sectors), 32U);  // 64 times 16 bytes
  EXPECT_EQ(total(costs, Metric::global_reads), 5 * 64 + 4 * 64U);
}

TEST(CostModel, BankPassesFollowTheBusiestBank) {
  const Costs costs = costs_of(
      "scratch[l] = 1;\n scratch[64 + 2 * l] = 1;\n scratch[256 + 32 * l] = 1;\n scratch[2048 + 33 "
      "* l] = 1;"
      "barrier(CLK_LOCAL_MEM_FENCE);\n uint v = scratch[0];\n atomic_inc(scratch + 1);",
      32);
  EXPECT_EQ(on_line(costs, 1, Metric::bank_passes), 1U);
  EXPECT_EQ(on_line(costs, 2, Metric::bank_passes), 2U);
  EXPECT_EQ(on_line(costs, 3, Metric::bank_passes), 32U);
  EXPECT_EQ(on_line(costs, 4, Metric::bank_passes), 1U);
  EXPECT_EQ(on_line(costs, 5, Metric::bank_passes), 1U);   // one word goes to all
  EXPECT_EQ(on_line(costs, 6, Metric::bank_passes), 32U);  // atomics on it take turns
  EXPECT_EQ(total(costs, Metric::local_accesses), 5 * 32U);
  EXPECT_EQ(total(costs, Metric::local_atomics), 32U);
  EXPECT_EQ(total(costs, Metric::barriers), 1U);
}

TEST(CostModel, ADivergentLoopIsChargedRoundByRound) {
  // Round r has the 8 items of one sector. Pairing each item's first access with the others' first
  // would give the same 4 sectors here, but 4 bank passes would become 1.
  const Costs picked =
      costs_of("for (uint r = 0; r < 4; ++r) if (l / 8 == r) scratch[l] = in[l];", 32);
  EXPECT_EQ(total(picked, Metric::sectors), 4U);
  EXPECT_EQ(total(picked, Metric::bank_passes), 4U);
  // Item l joins in round l. Round r reads cells 0 to r of row r: 8 rounds each of 1, 2, 3, 4
  // sectors.
  const Costs joining =
      costs_of("uint v = 0; for (uint r = 0; r < 32; ++r) if (r >= l) v += in[32 * r + l];", 32);
  EXPECT_EQ(total(joining, Metric::sectors), 80U);
  // The inner loop runs once or twice, and the warp meets again after it: 3 times (4 + 4 + 4).
  const Costs nested = costs_of(
      "uint v = 0; for (uint r = 0; r < 3; ++r) { for (uint s = 0; s <= l % 2; ++s) v += in[l]; v "
      "+= in[32 * r + l]; }",
      32);
  EXPECT_EQ(total(nested, Metric::sectors), 36U);
}

TEST(CostModel, AHelperIsChargedOnItsOwnLineForEachCall) {
  // Two branches call it with half a warp each (2 + 2), then a loop with the whole warp (3 times
  // 4).
  const Costs costs = costs_of(
      "uint v = l < 16 ? fetch(in, l) : fetch(in, 64 + l); for (uint r = 0; r < 3; ++r) v += "
      "fetch(in, 32 * r + l);",
      32, "uint fetch(global const uint* restrict p, size_t i) { return p[i]; }\n");
  EXPECT_EQ(on_line(costs, 1, Metric::sectors), 16U);
  EXPECT_EQ(on_line(costs, 2, Metric::sectors), 0U);
}

TEST(CostModel, ATwoDimensionalWarpIsTwoRowsOfATile) {
  const auto transposed = [](const std::string& body) {
    return simulate("size_t y = get_global_id(1), m = get_local_id(1);" + body, cover_2d(64, 64),
                    4096)
        .costs;
  };
  // 128 warps. Each reads 2 rows of 2 sectors, and writes 2 neighbours in each of 16 rows.
  EXPECT_EQ(total(transposed("out[g * 64 + y] = in[y * 64 + g];"), Metric::sectors),
            128 * (4 + 16U));
  for (const auto& [row, passes] : {std::pair{16, 8U}, {17, 2U}}) {
    const Costs costs = transposed(fmt::format(
        "scratch[m * {0} + l] = 1; barrier(CLK_LOCAL_MEM_FENCE);\n uint v = scratch[l * {0} + m];",
        row));
    EXPECT_EQ(on_line(costs, 2, Metric::bank_passes), 128 * passes);
  }
}

TEST(CostModel, WorkAndSpanCountArithmeticOnData) {
  const std::string load = "scratch[l] = in[g]; barrier(CLK_LOCAL_MEM_FENCE);";
  // Two groups run side by side, so the work doubles and the span does not.
  const Costs tree = costs_of(load +
                                  "for (uint s = 128; s > 0; s /= 2) { if (l < s) scratch[l] += "
                                  "scratch[l + s]; barrier(CLK_LOCAL_MEM_FENCE); }",
                              512);
  EXPECT_EQ(total(tree, Metric::work), 2 * 255U);
  EXPECT_EQ(total(tree, Metric::span), 8U);
  EXPECT_EQ(total(tree, Metric::barriers), 2 * 9U);

  const Costs chain =
      costs_of(load + "if (l == 0) for (uint i = 1; i < 256; ++i) scratch[0] += scratch[i];", 256);
  EXPECT_EQ(total(chain, Metric::work), 255U);
  EXPECT_EQ(total(chain, Metric::span), 255U);

  const Costs queue = costs_of("atomic_inc(in + l % 2);", 256);
  EXPECT_EQ(total(queue, Metric::global_atomics), 256U);
  EXPECT_EQ(total(queue, Metric::span), 128U);
}

TEST(CostModel, AnAsyncCopyCostsWhatTheGroupWouldByHand) {
  const Costs costs = costs_of(
      "event_t e = async_work_group_copy(scratch, in, 64, 0);\n wait_group_events(1, &e);");
  EXPECT_EQ(on_line(costs, 1, Metric::global_reads), 64U);
  EXPECT_EQ(on_line(costs, 1, Metric::sectors), 8U);
  EXPECT_EQ(on_line(costs, 1, Metric::bank_passes), 2U);
}

TEST(CostModel, WorkItemsThatContinueWaitForTheirWarp) {
  // Each of 4 rounds reads the same 4 sectors with the whole warp.
  const Costs costs = costs_of(
      "uint r = 0, v = 0; while (r < 4) { v += in[l]; ++r; if (l % 2) continue; v += 1; }", 32);
  EXPECT_EQ(total(costs, Metric::sectors), 16U);
}

TEST(CostModel, PrintingIsFreeAndSoAreTheReadsThatOnlyFeedIt) {
  const std::string work = "uint v = in[g]; out[g] = v * v;";
  const Costs plain = costs_of(work);
  const Costs printing = costs_of(work +
                                  "printf(\"%u %u\", v, in[8 * g] + out[g]); if (in[0] == 0) for "
                                  "(uint k = 0; k < in[3]; ++k) printf(\"%u\", in[k]);");
  EXPECT_EQ(total(plain, Metric::sectors), 16U);
  EXPECT_EQ(printing, plain);
}

}  // namespace
}  // namespace gpulab::test
