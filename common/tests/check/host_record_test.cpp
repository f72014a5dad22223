#include <gmock/gmock.h>

#include "check/host/driver_warnings.hpp"
#include "check/host/record_findings.hpp"
#include "protocol/record/launch_rules.hpp"

namespace gpulab::host {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Kind = Command::Kind;

constexpr Access reads(std::size_t buffer) { return {buffer, 0, 64, false}; }
constexpr Access writes(std::size_t buffer) { return {buffer, 0, 64, true}; }

/// In an out-of-order queue.
Command loose(Kind kind, std::vector<Access> accesses = {}, std::vector<std::size_t> waits = {}) {
  return {.kind = kind,
          .in_order = false,
          .waits = std::move(waits),
          .accesses = std::move(accesses),
          .moved_bytes = kind == Kind::read || kind == Kind::write ? 64U : 0U};
}

Command in_queue(std::size_t queue, Command command) {
  command.queue = queue;
  command.in_order = true;
  return command;
}

Command blocking(Command command) {
  command.blocking = true;
  return command;
}

/// Each command stands on the line of its index, from 1.
Record record_of(std::vector<Command> commands) {
  for (std::size_t index = 0; index < commands.size(); ++index) {
    commands[index].site.lines = {static_cast<int>(index) + 1};
  }
  return {.commands = std::move(commands), .buffers = {4, {.bytes = 64}}};
}

std::vector<std::string> gaps_of(std::vector<Command> commands) {
  std::vector<std::string> texts;
  for (const Gap& gap : gaps_in(record_of(std::move(commands)))) {
    texts.push_back(std::to_string(gap.from) + " " + std::to_string(gap.to));
  }
  return texts;
}

const Command producer = loose(Kind::launch, {writes(0)});
const Command consumer = loose(Kind::launch, {reads(0), writes(1)});

TEST(HostOrder, ConflictsNeedAnEdge) {
  EXPECT_THAT(gaps_of({producer, consumer}), ElementsAre("0 1"));
  EXPECT_THAT(gaps_of({consumer, producer}), ElementsAre("0 1"));
  EXPECT_THAT(gaps_of({in_queue(0, producer), in_queue(1, consumer)}), ElementsAre("0 1"));
}

TEST(HostOrder, ReadersAndDisjointBytesNeedNone) {
  EXPECT_THAT(gaps_of({consumer, loose(Kind::launch, {reads(0), writes(2)})}), IsEmpty());
  EXPECT_THAT(gaps_of({producer, loose(Kind::write, {{0, 64, 128, true}})}), IsEmpty());
}

TEST(HostOrder, EachKindOfEdgeOrders) {
  EXPECT_THAT(gaps_of({in_queue(0, producer), in_queue(0, consumer)}), IsEmpty());
  EXPECT_THAT(gaps_of({producer, loose(Kind::launch, {reads(0)}, {0})}), IsEmpty());
  EXPECT_THAT(gaps_of({producer, loose(Kind::barrier), consumer}), IsEmpty());
  EXPECT_THAT(gaps_of({producer, loose(Kind::finish), consumer}), IsEmpty());
  EXPECT_THAT(gaps_of({producer, loose(Kind::wait, {}, {0}), consumer}), IsEmpty());
  EXPECT_THAT(gaps_of({blocking(loose(Kind::write, {writes(0)})), consumer}), IsEmpty());
  EXPECT_THAT(gaps_of({producer, loose(Kind::marker), loose(Kind::launch, {reads(0)}, {1})}),
              IsEmpty());
}

TEST(HostOrder, WhatOnlyLooksLikeAnEdgeDoesNot) {
  EXPECT_THAT(gaps_of({producer, loose(Kind::marker), consumer}), ElementsAre("0 2"));
  EXPECT_THAT(gaps_of({producer, blocking(loose(Kind::read, {reads(0)}))}), ElementsAre("0 1"));
  EXPECT_THAT(gaps_of({producer, in_queue(1, loose(Kind::finish)), consumer}), ElementsAre("0 2"));
  EXPECT_THAT(gaps_of({producer, loose(Kind::launch), loose(Kind::barrier, {}, {1}), consumer}),
              ElementsAre("0 3"));
}

TEST(HostOrder, OneMissingEdgeIsReportedOnce) {
  EXPECT_THAT(gaps_of({in_queue(0, producer), in_queue(0, producer), in_queue(1, producer),
                       in_queue(1, consumer)}),
              ElementsAre("1 2"));
}

TEST(HostOrder, TheHostMustWaitForReadsMapsAndTimes) {
  const Command read = loose(Kind::read, {reads(0)});
  EXPECT_THAT(gaps_of({read}), ElementsAre("0 1"));
  EXPECT_THAT(gaps_of({read, loose(Kind::finish)}), IsEmpty());
  EXPECT_THAT(gaps_of({producer, loose(Kind::profile), loose(Kind::profile)}), ElementsAre("0 1"));
  EXPECT_THAT(gaps_of({producer, loose(Kind::wait, {}, {0}), loose(Kind::profile)}), IsEmpty());
  EXPECT_THAT(gaps_of({in_queue(0, loose(Kind::map, {reads(0)})), in_queue(0, loose(Kind::unmap))}),
              ElementsAre("0 1"));
}

TEST(HostOrder, AFindingNamesTheCallersOfASharedHelper) {
  Record record = record_of({producer, consumer});
  record.commands[0].site.lines = {3, 10};
  record.commands[1].site.lines = {3, 11};
  record.commands[0].kernel = "first";
  record.commands[1].kernel = "second";
  const Finding finding = call_findings(record).at(0);
  EXPECT_EQ(finding.line, 11);
  EXPECT_EQ(finding.title, "nothing makes the launch of second wait for the launch of first");
}

Command poll_of(std::size_t command) {
  return {.kind = Kind::wait, .waits = {command}, .polls = true};
}

/// 0 if there is none.
int line_of_flush_warning(std::vector<Command> commands, std::vector<Flush> flushes = {}) {
  Record record = record_of(std::move(commands));
  record.flushes = std::move(flushes);
  return missing_flush_warning(record).value_or(Finding{}).line;
}

TEST(HostFlush, MustComeAfterTheCommandAndBeforeTheHostBlocks) {
  const std::vector<Command> commands{in_queue(1, producer),
                                      in_queue(2, loose(Kind::read, {reads(0)}, {0})),
                                      in_queue(2, loose(Kind::finish))};
  EXPECT_EQ(line_of_flush_warning(commands), 2);
  EXPECT_EQ(line_of_flush_warning(commands, {{1, 0}, {2, 2}, {1, 3}}), 2);
  EXPECT_EQ(line_of_flush_warning(commands, {{1, 1}}), 0);
  EXPECT_EQ(line_of_flush_warning(commands, {{1, 2}}), 0);
  EXPECT_EQ(line_of_flush_warning(commands, {{.queue = 1, .commands_before = 3, .thread = 1}}), 0);
}

TEST(HostFlush, IsImpliedByAWaitOnTheSameQueueOnly) {
  const Command first = in_queue(1, producer);
  const Command second = in_queue(2, loose(Kind::read, {reads(0)}, {0}));
  const Command finish = in_queue(2, loose(Kind::finish));
  for (const Command& flushing : {in_queue(1, loose(Kind::finish)), loose(Kind::wait, {}, {1, 0}),
                                  blocking(in_queue(1, loose(Kind::write)))}) {
    EXPECT_EQ(line_of_flush_warning({first, second, flushing, finish}), 0);
    EXPECT_EQ(line_of_flush_warning({first, second, finish, flushing}), 2);
  }
  EXPECT_EQ(line_of_flush_warning({first, second, loose(Kind::wait, {}, {1})}), 2);
  EXPECT_EQ(line_of_flush_warning({blocking(in_queue(1, loose(Kind::write))), second, finish}), 0);
  EXPECT_EQ(line_of_flush_warning({first, second, in_queue(3, loose(Kind::finish))}), 0);
  EXPECT_EQ(line_of_flush_warning({first, poll_of(0)}), 2);
  EXPECT_EQ(line_of_flush_warning({first, poll_of(0)}, {{1, 1}}), 0);
}

TEST(HostPoll, IsWarnedOfOnlyWhereNothingElseOrdersTwoCommands) {
  const auto line = [](std::vector<Command> commands) {
    return poll_warning(record_of(std::move(commands))).value_or(Finding{}).line;
  };
  EXPECT_EQ(line({producer, poll_of(0), consumer}), 2);
  EXPECT_EQ(line({producer, loose(Kind::launch), poll_of(1), poll_of(0), consumer}), 4);
  EXPECT_EQ(line({producer, poll_of(0), loose(Kind::wait, {}, {0}), consumer}), 0);
  EXPECT_EQ(line({in_queue(0, producer), poll_of(0), in_queue(0, consumer)}), 0);
  EXPECT_EQ(line({loose(Kind::read, {reads(0)}), poll_of(0), loose(Kind::profile)}), 0);
  // No order at all is an error, which is told elsewhere.
  EXPECT_EQ(line({producer, loose(Kind::launch), poll_of(1), consumer}), 0);
}

TEST(HostCosts, ChainsFollowQueuesAndTheWaitsOfTheirOwnThread) {
  const auto chain = [](std::vector<Command> commands) {
    return charge_for(record_of(std::move(commands)), Metric::launch_chain).amount;
  };
  Command elsewhere = consumer;
  elsewhere.thread = 1;
  EXPECT_EQ(chain({producer, consumer}), 1);
  EXPECT_EQ(chain({in_queue(0, producer), in_queue(0, consumer)}), 2);
  EXPECT_EQ(chain({producer, loose(Kind::finish), consumer}), 2);
  EXPECT_EQ(chain({producer, loose(Kind::finish), elsewhere}), 1);
}

TEST(HostCosts, CopiesAtCreationCountAndStagingBuffersDoNot) {
  Record record =
      record_of({consumer, loose(Kind::read, {reads(1)}), loose(Kind::map, {writes(2)})});
  record.buffers[0].copied = true;
  record.commands[2].moved_bytes = 64;
  EXPECT_EQ(charge_for(record, Metric::moved_bytes).amount, 128);
  EXPECT_EQ(charge_for(record, Metric::buffer_bytes).amount, 128);
}

TEST(HostLeaks, ACacheIsNoLeak) {
  std::vector<Record> records(5);
  records.back().holdings = {{"program", {{}, {7}}, 1}, {"program", {{}, {7}}, 2}};
  EXPECT_THAT(leak_findings(records), IsEmpty());
  records.back().holdings.push_back({"program", {{}, {7}}, 3});
  EXPECT_EQ(leak_findings(records).at(0).line, 7);
}

TEST(HostRecord, OneThatContradictsItselfIsRefused) {
  EXPECT_EQ(decode_record(encode_record(record_of({producer, consumer}))).commands.size(), 2);
  for (const Command& faulty : {loose(Kind::launch, {}, {5}), loose(Kind::launch, {reads(9)})}) {
    const Bytes bytes = encode_record(record_of({faulty}));
    EXPECT_THAT([&] { decode_record(bytes); },
                testing::ThrowsMessage<std::runtime_error>(HasSubstr("contradicts itself")));
  }
}

KernelCall call_on(std::size_t buffer_bytes) {
  return {"k",
          {{Space::global, "uint*", "values"}, {Space::private_memory, "uint", "n"}},
          {{GivenArgument::Kind::buffer, buffer_bytes}, {GivenArgument::Kind::value, 4, 100}}};
}

std::string title_of(const std::optional<Objection>& objection) {
  return objection ? objection->title : "";
}

TEST(HostLaunch, ArgumentsAreRefusedWithTheirValues) {
  KernelCall call = call_on(400);
  EXPECT_EQ(title_of(vet_argument(call, 1, {GivenArgument::Kind::value, 4, 1})), "");
  EXPECT_EQ(title_of(vet_argument(call, 1, {GivenArgument::Kind::value, 8, 1})),
            "argument 1 of k (n) takes 4 bytes, and is given 8");
  EXPECT_THAT(title_of(vet_argument(call, 0, {GivenArgument::Kind::value, 8, 1})),
              HasSubstr("is a buffer"));
  EXPECT_EQ(title_of(vet_argument(call, 2, {})), "k has no argument 2");
  call.arguments[1] = {};
  EXPECT_EQ(title_of(vet_launch(call, cover(100, 4), nullptr)), "argument 1 of k (n) is not set");
}

TEST(HostAdvice, IsGivenOnlyWhereItFits) {
  const auto advice = [](const std::optional<Objection>& objection) {
    return objection.value().advice;
  };
  const KernelNeeds needs{"k", {"n"}};
  EXPECT_THAT(advice(vet_launch(call_on(100), cover(100, 4), &needs)), HasSubstr("in bytes"));
  EXPECT_THAT(advice(vet_launch(call_on(396), cover(100, 4), &needs)),
              testing::EndsWith("past the end."));
  EXPECT_THAT(advice(vet_argument(call_on(4), 1, {GivenArgument::Kind::value, 8})),
              HasSubstr("size_t"));
  EXPECT_EQ(advice(vet_argument(call_on(4), 1, {GivenArgument::Kind::value, 2})),
            "An argument is copied, never converted. Pass a cl_uint.");

  Record record = record_of({loose(Kind::read, {reads(0)})});
  record.flushes = {{.commands_before = 1}};
  EXPECT_THAT(call_findings(record).at(0).explanation, testing::EndsWith("finish its queue."));
  record.flushes.front().is_explicit = true;
  EXPECT_THAT(call_findings(record).at(0).explanation, HasSubstr("A flush does not wait."));
}

TEST(HostLaunch, RangesAndBuffersMustFit) {
  const KernelNeeds needs{"k", {"n"}};
  EXPECT_EQ(title_of(vet_launch(call_on(400), cover(100, 256), &needs)), "");
  EXPECT_THAT(title_of(vet_launch(call_on(400), cover(100, 512), &needs)), HasSubstr("of 512"));
  EXPECT_EQ(title_of(vet_launch(call_on(400), {1, {100, 1, 1}, {64, 1, 1}}, &needs)),
            "the global size 100 is not a multiple of the local size 64");
  EXPECT_EQ(title_of(vet_launch(call_on(100), cover(100, 4), &needs)),
            "argument 0 of k (values) has 100 bytes, and the launch uses 400");
  EXPECT_EQ(title_of(vet_launch(call_on(100), cover(25, 5), &needs)), "");
}

}  // namespace
}  // namespace gpulab::host
