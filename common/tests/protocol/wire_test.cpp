#include "protocol/wire.hpp"

#include <gtest/gtest.h>

namespace gpulab::test::wire {
namespace {

/// An outcome, and then the word that the worker is done.
class Replies : public testing::Test {
 protected:
  static Outcome outcome() {
    Outcome outcome;
    outcome.buffers = {{'x', 'y', 'z'}, {}};
    return outcome;
  }

  const std::string first = encode(Reply{outcome()});
  const std::string whole = first + encode(Reply{Completed{}});
};

TEST_F(Replies, WholeOnesAreReadBack) {
  const std::vector<Reply> replies = decode_replies(whole);
  ASSERT_EQ(replies.size(), 2U);
  EXPECT_EQ(std::get<Outcome>(replies[0]).buffers, outcome().buffers);
  EXPECT_TRUE(std::holds_alternative<Completed>(replies[1]));
}

TEST_F(Replies, ACutLeavesOnlyThoseBeforeIt) {
  for (std::size_t length = 0; length < whole.size(); ++length) {
    EXPECT_EQ(decode_replies(whole.substr(0, length)).size(), length < first.size() ? 0U : 1U)
        << length;
  }
}

TEST_F(Replies, ADamagedOneIsDroppedWithAllThatFollow) {
  // A buffer's own bytes have no checksum: any value is one that a kernel could have left.
  const std::size_t content = whole.find("xyz");
  for (std::size_t place = 0; place < whole.size(); ++place) {
    std::string damaged = whole;
    damaged[place] = '\xFF';
    const std::size_t sound_before = place < first.size() ? 0 : 1;
    const bool in_content = place >= content && place < content + 3;
    EXPECT_EQ(decode_replies(damaged).size(), in_content ? 2 : sound_before) << place;
  }
}

}  // namespace
}  // namespace gpulab::test::wire
