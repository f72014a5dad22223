#include <gmock/gmock.h>

#include "tests/support/kernels.hpp"

namespace gpulab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr const char* fetch = "event_t e = async_work_group_copy(scratch, in, 4, 0);";

TEST(AsyncCopies, RaceWithAccessesUntilTheirWait) {
  const std::string wait = "wait_group_events(1, &e);";
  EXPECT_THAT(faults(std::string(fetch) + "\n uint v = scratch[l];" + wait),
              ElementsAre("data race on scratch[0] @ 1 2"));
  // A barrier orders the work-items, and not the copy.
  EXPECT_THAT(faults(std::string(fetch) + "barrier(3);\n uint v = scratch[l]; barrier(3);" + wait),
              ElementsAre("data race on scratch[0] @ 1 2"));
  EXPECT_THAT(faults(std::string(fetch) + "barrier(3);\n in[l] = 9;" + wait, cover(4, 4)),
              ElementsAre("data race on in[0] @ 1 2"));
  EXPECT_THAT(
      faults(std::string(fetch) + "\n e = async_work_group_copy(scratch + 3, in, 2, e);" + wait),
      ElementsAre("data race on scratch[3] @ 1 2"));
  EXPECT_THAT(
      faults("scratch[l] = l;\n event_t e = async_work_group_copy(out, scratch, 4, 0);" + wait,
             cover(4, 4)),
      ElementsAre("data race on scratch[0] @ 1 2"));
  // Waiting for a copy is no barrier for what the work-items themselves wrote.
  EXPECT_THAT(
      faults(std::string(fetch) + "scratch[4 + l] = l + 1;\n" + wait + "out[g] = scratch[7 - l];"),
      ElementsAre("data race on scratch[7] @ 1 2"));
}

TEST(AsyncCopies, SoundOnesAreLeftAlone) {
  for (const char* body : {
           // The source may be read meanwhile, and so may the cells between a stride's.
           "event_t e = async_work_group_copy(scratch, in, 4, 0); out[g] = in[l]; "
           "wait_group_events(1, &e);",
           "scratch[l] = l; barrier(3); event_t e = async_work_group_strided_copy(out, scratch, 4, "
           "2, 0); out[2 * l + 1] = 1; wait_group_events(1, &e);",
           "event_t e[2] = {0, 0}; e[0] = async_work_group_copy(scratch, in, 4, 0); e[1] = "
           "async_work_group_copy(scratch + 4, in, 4, 0); wait_group_events(1, e); out[l] = "
           "scratch[3 - l]; wait_group_events(1, e + 1); out[4 + l] = scratch[4 + l];",
           "event_t e = 0; for (int k = 0; k < 2; ++k) { e = async_work_group_copy(scratch + 4 * "
           "k, "
           "in, 4, e); wait_group_events(1, &e); } out[g] = scratch[7 - l];",
           "event_t e = 0; if (in[1] == 0) e = async_work_group_copy(scratch, in, 0, 0); "
           "wait_group_events(1, &e);",
       }) {
    EXPECT_THAT(faults(body, cover(4, 4)), IsEmpty()) << body;
  }
}

TEST(AsyncCopies, EachEventMustBeSetKeptAndWaitedFor) {
  EXPECT_THAT(faults("event_t e;\n async_work_group_copy(scratch, in, 4, e); wait_group_events(1, "
                     "&e); out[g] = scratch[l];"),
              ElementsAre("the event e is used before it is set @ 2"));
  EXPECT_THAT(faults("event_t e[2]; e[0] = async_work_group_copy(scratch, in, 4, 0);\n "
                     "wait_group_events(2, e);"),
              ElementsAre("the event e[1] is used before it is set @ 2"));
  EXPECT_THAT(faults(std::string("\n") + fetch),
              ElementsAre("nothing waits for the event of this async copy @ 2"));
  const std::string dropped = std::string(fetch) +
                              "\n e = async_work_group_copy(scratch + 4, in, 4, 0); "
                              "wait_group_events(1, &e);";
  EXPECT_THAT(faults(dropped), ElementsAre("nothing waits for the event of this async copy @ 1"));
  EXPECT_THAT(explanation(dropped + "uint v = scratch[l];"),
              HasSubstr("no such call ever gets the event"));
}

TEST(AsyncCopies, TheWholeGroupMakesTheSameCall) {
  const std::string title = "the work-items of a group do not all make the same async copy @ 2";
  EXPECT_THAT(faults("\n event_t e = async_work_group_copy(scratch + l, in, 1, 0); "
                     "wait_group_events(1, &e);"),
              ElementsAre(title));
  EXPECT_THAT(faults("event_t e = 0;\n if (l == 0) e = async_work_group_copy(scratch, in, 4, 0); "
                     "wait_group_events(1, &e);"),
              ElementsAre(title));
  EXPECT_THAT(faults(std::string(fetch) + "\n if (l == 0)\n wait_group_events(1, &e);"),
              ElementsAre("not every work-item of the group reaches this wait @ 2 3"));
}

TEST(AsyncCopies, AStrayOneIsToldAtOnceHoweverLong) {
  EXPECT_THAT(
      faults(std::string(fetch) + "\n e = async_work_group_copy(scratch + 4, in + 6, 3, e); "
                                  "wait_group_events(1, &e);"),
      ElementsAre("out-of-bounds read of in[8]: in has 8 cells @ 2"));
  EXPECT_THAT(faults("event_t e = async_work_group_copy(scratch, in, (size_t)-1, 0); "
                     "wait_group_events(1, &e);"),
              ElementsAre("out-of-bounds read of in[8]: in has 8 cells @ 1",
                          "out-of-bounds write of scratch[8]: scratch has 8 cells @ 1"));
}

}  // namespace
}  // namespace gpulab::test
