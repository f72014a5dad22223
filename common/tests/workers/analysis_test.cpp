#include <fmt/core.h>
#include <gmock/gmock.h>

#include "exercise/random.hpp"
#include "workers/simulator/analysis/analyses.hpp"

// The simulator's analyses, fed with made-up events. No compiler and no machine take part.

namespace gpulab::simulator::analysis_tests {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using Kind = Fault::Kind;

/// The sites of the made-up kernel. Each stands on the line of its number.
enum Line : std::uint8_t { load = 1, store, ticket, count, peek, meet, print, sum };

Kernel made_up_kernel() {
  Kernel kernel;
  kernel.sites = {{},
                  {.line = load, .action = Action::read},
                  {.line = store, .action = Action::write},
                  {.line = ticket, .action = Action::atomic, .result_used = true},
                  {.line = count, .action = Action::atomic},
                  {.line = peek, .action = Action::read, .peeks = true},
                  {.line = meet},
                  {.line = print, .action = Action::read, .free = true},
                  {.line = sum, .work = 3, .counts_as_instruction = true}};
  kernel.blocks.resize(2);
  kernel.blocks[1].first_site = sum;
  const Shape cells{0, std::make_shared<Shape>(Shape{4})};
  for (const char* name : {"", "data", "tile"}) {
    kernel.objects.push_back({{.name = name}, cells});
  }
  return kernel;
}

/// Groups of 8 by 8 work-items with the global array `data` and the local array `tile`.
struct MadeUpLaunch {
  Region region(uint id, Space space) const {
    return {
        .object = &kernel.objects[id], .id = id, .space = space, .bytes = 8192, .written = true};
  }

  /// By one work-item.
  Request one(Line line, Region& target, uint item, uint offset, uint bytes = 4) const {
    Request request{.region = &target,
                    .site = line,
                    .action = kernel.sites[line].action,
                    .bytes = bytes,
                    .first_item = item / warp_size * warp_size,
                    .lanes = lane_bits[item % warp_size],
                    .unchanged = 0,
                    .fresh = 0,
                    .offsets = {}};
    request.offsets[item % warp_size] = offset;
    return request;
  }

  /// By the first warp, whose lane i takes cell `start + step * i`.
  Request warp(Line line, Region& target, uint step, uint start = 0) const {
    Request request = one(line, target, 0, 0);
    request.lanes = all_lanes;
    for (uint lane = 0; lane < warp_size; ++lane) {
      request.offsets[lane] = 4 * (start + step * lane);
    }
    return request;
  }

  Kernel kernel = made_up_kernel();
  Range range{2, {16, 16, 1}, {8, 8, 1}, {100, 0, 0}};
  Region data = region(1, Space::global);
  Region tile = region(2, Space::local);
};

Request changing_nothing(Request request) {
  request.unchanged = request.lanes;
  return request;
}

class RaceDetection : public testing::Test, protected MadeUpLaunch {
 protected:
  RaceDetection() { races.begin_group(); }

  /// The earlier access that this one conflicts with, or nothing.
  std::string rival_of(const Request& request) {
    const std::vector<RaceDetector::Conflict>& conflicts = races.record(request);
    if (conflicts.empty()) {
      return "";
    }
    const RaceDetector::Conflict& first = conflicts.front();
    return fmt::format("{}item {} of group {}, line {}, byte {}{}",
                       first.harmless ? "harmless: " : "", first.item, first.group, first.site,
                       first.offset, first.barrier_site == meet ? ", past a barrier" : "");
  }

  RaceDetector races{kernel};
};

TEST_F(RaceDetection, AConflictNamesTheEarlierAccess) {
  EXPECT_EQ(rival_of(one(store, data, 37, 8)), "");
  EXPECT_EQ(rival_of(one(load, data, 37, 8)), "");
  EXPECT_EQ(rival_of(one(store, data, 37, 8)), "");
  EXPECT_EQ(rival_of(one(load, data, 2, 10, 1)), "item 37 of group 0, line 2, byte 10");
  races.barrier(meet, true, false);
  EXPECT_EQ(rival_of(one(load, data, 3, 8)), "item 37 of group 0, line 2, byte 8, past a barrier");
  races.barrier(meet, true, true);
  EXPECT_EQ(rival_of(one(load, data, 3, 8)), "");
  races.begin_group();
  EXPECT_EQ(rival_of(one(load, data, 37, 8)), "item 37 of group 0, line 2, byte 8");
}

TEST_F(RaceDetection, LanesOfOneRequestRaceWithEachOther) {
  EXPECT_THAT(races.record(warp(store, tile, 1)), IsEmpty());
  EXPECT_EQ(races.record(warp(store, data, 0)).size(), warp_size - 1);
}

TEST_F(RaceDetection, RepeatingAStoreIsHarmlessAndCoversOnlyOnesOwnRead) {
  races.record(one(store, tile, 0, 0));
  EXPECT_EQ(rival_of(changing_nothing(one(store, tile, 1, 0))),
            "harmless: item 0 of group 0, line 2, byte 0");
  EXPECT_EQ(rival_of(one(load, tile, 1, 0)), "");
  EXPECT_EQ(rival_of(one(load, tile, 2, 0)), "item 0 of group 0, line 2, byte 0");
}

TEST_F(RaceDetection, AFirstLookRacesWithStoresButNotWithAtomics) {
  races.record(one(count, data, 0, 0));
  EXPECT_EQ(rival_of(one(peek, data, 1, 0)), "");
  races.record(one(peek, data, 1, 4));
  EXPECT_EQ(rival_of(one(count, data, 0, 4)), "");
  EXPECT_EQ(rival_of(one(store, data, 0, 4)), "item 1 of group 0, line 5, byte 4");
}

TEST_F(RaceDetection, AFenceAndAnAtomicPublishToWhoeverLooksAtThatAtomic) {
  races.record(one(store, data, 0, 4));
  races.global_fence();
  races.record(one(store, data, 0, 8));
  races.record(one(count, data, 0, 0));

  const auto rival_after = [&](Line atomic, uint flag, uint read) {
    races.begin_group();
    races.record(one(atomic, data, 0, flag));
    return rival_of(one(load, data, 0, read));
  };
  EXPECT_EQ(rival_after(ticket, 0, 4), "");
  EXPECT_EQ(rival_after(ticket, 0, 8), "item 0 of group 0, line 2, byte 8");
  EXPECT_EQ(rival_after(ticket, 64, 4), "item 0 of group 0, line 2, byte 4");
  EXPECT_EQ(rival_after(count, 0, 4), "item 0 of group 0, line 2, byte 4");
}

/// Keeps every access to one array, and compares each new one with them all.
class EveryPair {
 public:
  explicit EveryPair(Space space) : space_(space) {}

  void begin_group() {
    ++group_;
    if (space_ == Space::local) {
      accesses_.clear();
    }
  }
  void barrier(bool covers_local, bool covers_global) {
    interval_ += (space_ == Space::local ? covers_local : covers_global) ? 1 : 0;
  }
  bool races(Line line, uint item, uint begin, uint end) {
    const bool found = std::ranges::any_of(accesses_, [&](const Access& earlier) {
      const bool unordered =
          earlier.group != group_ || (earlier.interval == interval_ && earlier.item != item);
      return unordered && (line != earlier.line || line == store) && begin < earlier.end &&
             earlier.begin < end;
    });
    accesses_.push_back({line, item, begin, end, group_, interval_});
    return found;
  }

 private:
  struct Access {
    Line line;
    uint item, begin, end;
    int group, interval;
  };

  Space space_;
  std::vector<Access> accesses_;
  int group_ = 0;
  int interval_ = 0;
};

TEST_F(RaceDetection, TheFirstRaceIsTheOneThatComparingEveryPairFinds) {
  std::size_t sound_accesses = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    Random random(seed);
    Region& target = seed % 2 == 0 ? data : tile;
    EveryPair plain(target.space);
    RaceDetector detector(kernel);
    detector.begin_group();
    for (bool raced = false; !raced;) {
      if (const uint event = random.between(0, 24); event < 4) {
        detector.barrier(meet, event % 2 == 1, event >= 2);
        plain.barrier(event % 2 == 1, event >= 2);
      } else if (event == 4) {
        detector.begin_group();
        plain.begin_group();
      } else {
        const Line line = std::array{load, load, load, store, count}.at(event % 5);
        const uint item = 20 * random.between(0, 2);
        const uint bytes = 1U << random.between(0, 3);
        const uint offset = random.between(0, 31) / bytes * bytes;
        raced = plain.races(line, item, offset, offset + bytes);
        ASSERT_EQ(!detector.record(one(line, target, item, offset, bytes)).empty(), raced) << seed;
        sound_accesses += raced ? 0 : 1;
      }
    }
  }
  EXPECT_GT(sound_accesses, 5000U);
}

class CostCounting : public testing::Test, protected MadeUpLaunch {
 protected:
  static std::uint64_t amount(const CostModel& counted, Line line, Metric metric) {
    Costs costs;
    counted.add_to(costs);
    return costs[line].at(static_cast<std::size_t>(metric));
  }

  [[nodiscard]] std::uint64_t cost_of(const Request& request, Metric metric) const {
    CostModel alone(kernel, 64);
    alone.access(request, price_of(request));
    return amount(alone, static_cast<Line>(request.site), metric);
  }

  CostModel model{kernel, 64};
};

TEST_F(CostCounting, TheManualsExamplesHold) {
  for (const auto& [step, start, sectors, passes] : {std::array{0U, 0U, 1U, 1U},
                                                     {1, 0, 4, 1},
                                                     {1, 1, 5, 1},
                                                     {2, 0, 8, 2},
                                                     {32, 0, 32, 32},
                                                     {33, 0, 32, 1}}) {
    EXPECT_EQ(cost_of(warp(load, data, step, start), Metric::sectors), sectors) << step;
    EXPECT_EQ(cost_of(warp(load, tile, step, start), Metric::bank_passes), passes) << step;
  }
}

TEST_F(CostCounting, EachAccessCountsByItsWordsUnderItsOwnMetric) {
  Region table = region(1, Space::constant);
  EXPECT_EQ(cost_of(one(load, data, 0, 0, 1), Metric::global_reads), 1U);
  EXPECT_EQ(cost_of(one(store, data, 0, 24, 16), Metric::global_writes), 4U);
  EXPECT_EQ(cost_of(one(store, data, 0, 24, 16), Metric::sectors), 2U);
  EXPECT_EQ(cost_of(warp(store, tile, 1), Metric::local_accesses), 32U);
  EXPECT_EQ(cost_of(warp(load, table, 1), Metric::constant_reads), 32U);
  EXPECT_EQ(cost_of(warp(load, table, 1), Metric::sectors), 0U);
  EXPECT_EQ(cost_of(warp(count, data, 1), Metric::global_atomics), 32U);
  EXPECT_EQ(cost_of(warp(count, data, 1), Metric::sectors), 0U);
  EXPECT_EQ(cost_of(warp(count, tile, 0), Metric::local_atomics), 32U);
  EXPECT_EQ(cost_of(warp(count, tile, 0), Metric::bank_passes), 32U);
}

TEST_F(CostCounting, SpanAddsTheBusiestItemOfEachIntervalOfTheSlowestGroup) {
  model.enter_block(1, 0, all_lanes);
  model.end_group();
  model.enter_block(1, 0, 0b11);
  model.enter_block(1, 0, 0b10);
  model.enter_block(1, 32, 0b10);
  model.barrier(meet);
  model.enter_block(1, 32, 0b1);
  model.end_group();
  model.enter_block(1, 0, 0b1);
  model.end_group();
  EXPECT_EQ(amount(model, sum, Metric::span), 3 * (2 + 1U));
  EXPECT_EQ(amount(model, sum, Metric::work), 3 * (32 + 5 + 1U));
  EXPECT_EQ(amount(model, sum, Metric::instructions), 32 + 5 + 1U);
  EXPECT_EQ(amount(model, meet, Metric::barriers), 1U);
}

TEST_F(CostCounting, AQueueOfAtomicsIsTheSpanOnlyWhereItIsLongerThanTheWork) {
  for (const uint step : {0U, 1U, 1U, 1U, 1U, 0U}) {
    model.enter_block(1, 0, all_lanes);
    const Request request = warp(count, tile, step);
    model.access(request, price_of(request));
    model.barrier(meet);
  }
  model.end_group();
  EXPECT_EQ(amount(model, count, Metric::span), 2 * 32U);
  EXPECT_EQ(amount(model, sum, Metric::span), 4 * 3U);
}

class FaultLogging : public testing::Test, protected MadeUpLaunch {
 protected:
  std::vector<Fault> faults;
  FaultLog log{kernel, range, 7, faults};
};

TEST_F(FaultLogging, AFaultIsToldInTheStudentsNamesAndIds) {
  log.group = 3;
  const Fault* fault = log.add(Kind::out_of_bounds, data, -4, Action::read, 2 * 8 + 5, load);
  ASSERT_NE(fault, nullptr);
  EXPECT_EQ(fault->cell, "data[-1]");
  EXPECT_EQ(fault->variable.bytes, data.bytes);
  EXPECT_EQ(fault->step, 7U);
  EXPECT_EQ(fault->actor.line, load);
  EXPECT_EQ(fault->actor.group_id, (Triple{1, 1, 0}));
  EXPECT_EQ(fault->actor.global_id, (Triple{100 + 8 + 5, 8 + 2, 0}));
  EXPECT_FALSE(fault->actor.whole_group);
  EXPECT_TRUE(log.actor(Action::write, none, store).whole_group);
}

TEST_F(FaultLogging, EachKindIsKeptOnceForAVariableOverAllLaunches) {
  const auto is_new = [](FaultLog& into, Kind kind, const Region& target) {
    return into.add(kind, target, 0, Action::write, 0, store) != nullptr;
  };
  EXPECT_TRUE(is_new(log, Kind::race, data));
  EXPECT_FALSE(is_new(log, Kind::race, data));
  EXPECT_TRUE(is_new(log, Kind::race, tile));
  EXPECT_TRUE(is_new(log, Kind::misaligned, data));
  EXPECT_EQ(log.sightings, 4U);
  FaultLog next(kernel, range, 8, faults);
  EXPECT_FALSE(is_new(next, Kind::race, data));
  ASSERT_EQ(faults.size(), 3U);
  EXPECT_EQ(next.find(Kind::race, tile), &faults[1]);
  EXPECT_EQ(next.find(Kind::misaligned, tile), nullptr);
}

TEST_F(FaultLogging, AMisusedValueHasItsOriginAndItsUse) {
  log.add_misuse(tile, {2, 1, 12, load, Fault::Detail::none}, Action::branch, 6, store);
  log.add_misuse(tile, {2, 1, 0, none, Fault::Detail::conversion}, Action::index, 6, store);
  ASSERT_EQ(faults.size(), 2U);
  EXPECT_EQ(faults[0].kind, Kind::uninitialised);
  EXPECT_EQ(faults[0].cell, "tile[3]");
  EXPECT_EQ(std::pair(faults[0].actor.line, faults[0].actor.global_id[0]), std::pair(1, 101UL));
  EXPECT_EQ(std::pair(faults[0].other.line, faults[0].other.global_id[0]), std::pair(2, 106UL));
  EXPECT_EQ(faults[0].other.action, Action::branch);
  EXPECT_EQ(faults[1].kind, Kind::undefined_value);
  EXPECT_EQ(faults[1].detail, Fault::Detail::conversion);
  EXPECT_EQ(faults[1].actor.line, store);
}

/// All analyses together, on a run that is measured and traced.
class Analysing : public testing::Test, protected MadeUpLaunch {
 protected:
  Analysing() { analyses.begin_group(0); }

  /// Ends the launch, and gives each event as "group.interval.item variable+offset".
  std::vector<std::string> traced() {
    analyses.end_group();
    analyses.finish();
    const Trace& trace = outcome.traces.at(0);
    std::vector<std::string> texts;
    texts.reserve(trace.events.size());
    for (const TraceEvent& event : trace.events) {
      texts.push_back(fmt::format("{}.{}.{} {}+{}{}", event.group, event.interval,
                                  event.whole_group ? "all" : std::to_string(event.item),
                                  trace.variables.at(event.variable).name, event.offset,
                                  event.racy ? " racy" : ""));
    }
    return texts;
  }

  Outcome outcome;
  FaultLog log{kernel, range, 0, outcome.faults};
  gpulab::Run run{
      .plan = {{}, {{Step::Kind::launch, "k", range, {}}}}, .measured = true, .traced = true};
  Analyses analyses{kernel, run, 0, log, outcome};
};

TEST_F(Analysing, TheTraceFollowsGroupsBarriersAndWaitsAndLeavesOutPrinting) {
  Request copy = one(store, tile, 0, 4);
  copy.first_item = none;
  analyses.access(copy);
  analyses.wait(meet);
  analyses.access(one(load, data, 40, 8));
  analyses.access(one(print, data, 40, 12));
  analyses.barrier(meet, true, true);
  analyses.access(one(store, data, 40, 8));
  analyses.end_group();
  analyses.begin_group(1);
  analyses.access(one(load, data, 40, 0));
  EXPECT_THAT(traced(),
              ElementsAre("0.0.all tile+4", "0.1.40 data+8", "0.2.40 data+8", "1.0.40 data+0"));
  EXPECT_THAT(outcome.faults, IsEmpty());
  EXPECT_EQ(total(outcome.costs, Metric::global_reads), 2U);
  EXPECT_EQ(outcome.sharing.at(0).total[Sharing::global_accesses], 3U);
  EXPECT_EQ(outcome.sharing.at(0).by_busiest[Sharing::global_accesses], 3U);
  EXPECT_EQ(data.store_line, store);
}

TEST_F(Analysing, EveryRaceIsMarkedOnItsOwnCellAndTheFirstIsAFault) {
  for (const uint offset : {0U, 4U, 8U}) {
    analyses.access(one(store, tile, 1, offset));
  }
  analyses.access(one(store, data, 1, 4));
  analyses.access(one(load, tile, 2, 4));
  analyses.access(one(load, tile, 3, 8));
  analyses.access(changing_nothing(one(store, tile, 4, 0)));
  EXPECT_THAT(traced(),
              ElementsAre("0.0.1 tile+0", "0.0.1 tile+4 racy", "0.0.1 tile+8 racy", "0.0.1 data+4",
                          "0.0.2 tile+4 racy", "0.0.3 tile+8 racy", "0.0.4 tile+0"));
  ASSERT_EQ(outcome.faults.size(), 2U);
  EXPECT_EQ(outcome.faults[0].cell, "tile[1]");
  EXPECT_EQ(outcome.faults[0].other.action, Action::write);
  EXPECT_EQ(outcome.faults[1].kind, Kind::same_value_write);
}

TEST_F(Analysing, OnlyAStoreThatChangesAnInputIsAFault) {
  data.read_only = true;
  analyses.access(changing_nothing(one(store, data, 0, 0)));
  analyses.access(one(store, data, 1, 4));
  ASSERT_EQ(outcome.faults.size(), 1U);
  EXPECT_EQ(outcome.faults[0].kind, Kind::input_write);
  EXPECT_EQ(outcome.faults[0].cell, "data[1]");
}

TEST_F(Analysing, AFullTraceIsCutAndRacesAreStillFound) {
  const Request reading = warp(load, data, 1);
  for (int round = 0; round < 4000; ++round) {
    analyses.access(reading);
  }
  analyses.access(one(store, data, 1, 0));
  analyses.finish();
  EXPECT_EQ(outcome.traces.at(0).events.size(), 100'000U);
  EXPECT_TRUE(outcome.traces.at(0).truncated);
  EXPECT_EQ(outcome.faults.at(0).kind, Kind::race);
}

}  // namespace
}  // namespace gpulab::simulator::analysis_tests
