#include <gmock/gmock.h>

#include "tests/support/kernels.hpp"

namespace gpulab::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(Loops, OneThatCannotEndIsNamedAndNotTheLoopsInIt) {
  for (const char* loop : {"for (uint i = 3; i >= 0; --i)", "for (uchar i = 0; i < 300; ++i)",
                           "for (uint step = 0; step < 8; step *= 2)", "for (;;)",
                           "for (int x = -1 - l; x != 0; x >>= 1)"}) {
    const std::string body =
        std::string("uint s = 0;\n") + loop + "\n for (int j = 0; j < 99; ++j) out[g] = s += j;";
    EXPECT_THAT(faults(body), ElementsAre("this loop does not end @ 2")) << loop;
  }
}

TEST(Loops, WaitingForWhatCannotComeIsToldAsSuch) {
  for (const char* body : {"if (g == 4) atomic_inc(in);\n while (atomic_add(in, 0) == 0) {}",
                           "\n if (l == 0) while (in[0] == 0) {} barrier(3); in[0] = 1;"}) {
    EXPECT_THAT(faults(body), ElementsAre("this loop does not end @ 2")) << body;
    EXPECT_THAT(explanation(body), HasSubstr("no other work-item can still change"));
  }
}

TEST(Loops, OneThatIsOnlyLongIsNotCalledEndless) {
  EXPECT_THAT(faults("float x = g;\n for (ulong i = 0; i < 1UL << 40; ++i) x = fabs(x) + "
                     "native_recip(x); out[g] = x > 0;",
                     cover(32, 32), 32),
              ElementsAre("the kernel runs too long, and was stopped here @ 2"));
  EXPECT_THAT(faults("uint s = 0; for (uint i = 0; i < 300000; ++i) s += i % 7; out[g] = s;"),
              IsEmpty());
}

TEST(Loops, ALaneThatSpinsStarvesNoOther) {
  const auto counter_after = [](const std::string& body) {
    const Outcome outcome = simulate(body, cover(80, 80), 8);
    EXPECT_THAT(outcome.faults, IsEmpty()) << body;
    return value_at(outcome.buffers.at(0), Element::u32, 1) - 1;
  };
  // A lock, and turns from the last work-item to the first.
  EXPECT_EQ(counter_after("while (atomic_cmpxchg(in, 0, 1) != 0) {} atomic_inc(in + 1); "
                          "atomic_xchg(in, 0);"),
            80);
  EXPECT_EQ(counter_after("uint tries = 0; while (atomic_add(in, 0) != 79 - l && ++tries != 0) {} "
                          "atomic_inc(in + 1); atomic_inc(in);"),
            80);
}

}  // namespace
}  // namespace gpulab::test
