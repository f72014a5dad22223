#include "base/os/process.hpp"

#include <gmock/gmock.h>

#include "tests/support/scratch_tree.hpp"
#include "tests/support/waiting.hpp"

namespace gpulab::test {
namespace {

os::ProcessResult run_shell(const std::string& script, const os::ProcessLimits& limits = {}) {
  return os::run_process({.command = {"sh", "-c", script}, .input = "given", .limits = limits});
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
  // It stops at 32 MiB and stays, however late the next look at it comes.
  const char* hoard = "x=x; for i in $(seq 25); do x=$x$x; done; sleep 100; :";
  EXPECT_EQ(run_shell(hoard, {.resident_bytes = 20'000'000}).ending, os::Ending::memory_limit);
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
    // The signal waits until PoCL has loaded the kernel. A worker that is still compiling would
    // die anyway, at its next reply.
    os::ProcessRequest request =
        tree.request({"check", "vector_add", "--outputs-only", "--file", endless});
    request.command.insert(request.command.begin(), {"sh", "-c", R"sh(
        setsid env --default-signal=INT "$@" >/dev/null 2>&1 & program=$!
        is_in_kernel() {
          for worker in $(cat /proc/$program/task/*/children); do
            grep -sq 'vector_add\.so' "/proc/$worker/maps" && return
          done
          false
        }
        until is_in_kernel; do kill -0 $program || exit; sleep 0.02; done
        kill -$0 $program; wait; printf %s "$worker")sh",
                                                     signal});
    const std::string worker = os::run_process(request).output;
    ASSERT_THAT(worker, testing::MatchesRegex("[0-9]+"));
    EXPECT_TRUE(comes_to_an_end(worker)) << signal;
  }
}

}  // namespace
}  // namespace gpulab::test
