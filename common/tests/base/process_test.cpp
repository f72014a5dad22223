#include "base/os/process.hpp"

#include <gmock/gmock.h>

#include <fstream>
#include <thread>

#include "protocol/wire.hpp"
#include "tests/support/scratch_tree.hpp"

namespace gpulab::test {
namespace {

os::ProcessResult run_shell(const std::string& script, const os::ProcessLimits& limits = {}) {
  return os::run_process({.command = {"sh", "-c", script}, .input = "given", .limits = limits});
}

/// Waits for the process to be gone or a zombie.
bool comes_to_an_end(const std::string& id) {
  for (int attempt = 0; attempt < 3000; ++attempt) {
    std::string field;
    std::ifstream status("/proc/" + id + "/stat");
    if (!(status >> field >> field >> field) || field == "Z") {
      return true;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return false;
}

TEST(Processes, EachStreamIsKeptApart) {
  const os::ProcessResult result = run_shell("cat; printf b >&2; printf c >&3; exit 7");
  EXPECT_EQ(result.ending, os::Ending::exited);
  EXPECT_THAT((std::array{result.output, result.errors, result.replies}),
              testing::ElementsAre("given", "b", "c"));
  EXPECT_EQ(result.code, 7);
}

TEST(Processes, EachEndingIsToldApart) {
  EXPECT_EQ(run_shell("ulimit -c 0; kill -SEGV $$").ending, os::Ending::crashed);
  EXPECT_EQ(run_shell("kill -KILL $$").ending, os::Ending::killed);
  EXPECT_EQ(run_shell("while :; do :; done", {.cpu_seconds = 0.1}).ending, os::Ending::cpu_limit);
  EXPECT_EQ(run_shell("sleep 100", {.wall_seconds = 0.1}).ending, os::Ending::wall_limit);
  EXPECT_EQ(run_shell("sleep 100", {.sleep_seconds = 0.1}).ending, os::Ending::sleep_limit);
  EXPECT_EQ(run_shell("while :; do :; done", {.cpu_seconds = 0.3, .sleep_seconds = 0.01}).ending,
            os::Ending::cpu_limit);
  EXPECT_EQ(run_shell("yes", {.printed_bytes = 100'000}).ending, os::Ending::print_limit);
  EXPECT_EQ(run_shell("x=x; while :; do x=$x$x; done", {.resident_bytes = 20'000'000}).ending,
            os::Ending::memory_limit);
}

TEST(Processes, AChildsChildDoesNotOutliveIt) {
  EXPECT_TRUE(comes_to_an_end(run_shell("sleep 100 & printf $!").output));
}

TEST(Processes, AWorkerDiesWithTheProgramHoweverThatEnds) {
  const ScratchTree tree;
  const os::Path endless =
      tree.write("endless.cl",
                 "kernel void vector_add(global const float* a, global const float* b, volatile "
                 "global float* c, uint n) { for (;;) c[0] = 1; }");
  for (const char* signal : {"INT", "KILL"}) {
    // The program gets a session of its own, so that no clean-up of this test reaches its worker.
    os::ProcessRequest request =
        tree.request({"check", "vector_add", "--outputs-only", "--file", endless});
    request.command.insert(request.command.begin(), {"sh", "-c", R"sh(
        setsid env --default-signal=INT "$@" >/dev/null 2>&1 & program=$!
        until worker=$(cat /proc/$program/task/*/children | tr -d ' ') &&
          grep -sq gpulab-device "/proc/$worker/comm" && ! grep -sq -e --list "/proc/$worker/cmdline" &&
          sleep 0.3 && [ -d "/proc/$worker" ]; do sleep 0.02; done
        kill -$0 $program; wait; printf %s "$worker")sh",
                                                     signal});
    const std::string worker = os::run_process(request).output;
    ASSERT_THAT(worker, testing::MatchesRegex("[0-9]+"));
    EXPECT_TRUE(comes_to_an_end(worker)) << signal;
  }
}

TEST(Processes, ADamagedReplyIsNeverTakenForACompleteOne) {
  Outcome outcome;
  outcome.buffers = {{1, 2, 3}, {}};
  const std::string whole = encode(Reply{outcome}) + encode(Reply{Completed{}});
  ASSERT_EQ(decode_replies(whole).size(), 2U);
  EXPECT_EQ(std::get<Outcome>(decode_replies(whole)[0]).buffers, outcome.buffers);
  for (std::size_t length = 0; length < whole.size(); ++length) {
    EXPECT_LT(decode_replies(whole.substr(0, length)).size(), 2U);
    std::string damaged = whole;
    damaged[length] = '\xFF';
    EXPECT_LE(decode_replies(damaged).size(), 2U);
  }
}

}  // namespace
}  // namespace gpulab::test
